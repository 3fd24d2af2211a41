"""`caracole solve --explain`."""

import click

from caracole.cli.console import Console
from caracole.digits.question import Question
from caracole.messages import Message

explain_option = click.option("--explain", is_flag=True, help="Show the reasoning, step by step, as at school.")


def run_explanation(console: Console, question: Question) -> dict[str, object]:
    """Print the reasoning, or return what it adds to the JSON object."""
    from caracole.digits.reasoning import explain_question
    from caracole.render.explanation import explanation_fields, explanation_text

    explanation = explain_question(question, console.watch)
    if console.json:
        fields = explanation_fields(explanation, console.wording)
        console.failure_fields |= fields  # the steps of a puzzle with no solution show why
        return fields
    if not all(unknown.name for unknown in question.problem.puzzle.unknowns):
        console.answer(console.wording.say(Message("Give each blank a name:")))
    console.answer(explanation_text(explanation, console.wording) + "\n")
    return {}
