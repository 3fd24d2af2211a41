"""Fill-in-the-digit puzzles.

    text --reading--> Puzzle --+--> Problem --search--> Solution
    options --------> Rules  --+

`model` says what a puzzle is, `rules` which digits its unknowns may take, and `limits` how large it may be. A
`question` turns blanks for signs and `whole_numbers` into such problems, and can merge `swaps` among the solutions.
`reasoning` solves a problem a second way, as a pupil would, and explains each step.
"""

from caracole.digits.solving import Solution, solve_digits

__all__ = ["Solution", "solve_digits"]
