"""Fill-in-the-digit puzzles.

    text --reading--> Puzzle --+--> Problem --search--> Solution
    options --------> Rules  --+

`model` says what a puzzle is, `rules` which digits its unknowns may take, and `limits` how large it may be. A
`question` turns blanks for signs and `whole_numbers` into such problems, and can merge `swaps` among the solutions.
`solving` is the way in. `evaluation` works a filled expression out exactly, and `writing` turns one into text.

`reasoning` solves a problem a second way, as a pupil would, and explains each step; `playing` judges a pupil's own try.
`strategies` is the lesson on clever enumeration. `generating` makes new puzzles, which `longhand` draws in columns.
"""

from caracole.digits.solving import Solution, solve_digits

__all__ = ["Solution", "solve_digits"]
