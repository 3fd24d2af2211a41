"""`caracole tour`."""

import click

from caracole.board import as_board
from caracole.cli.console import Console
from caracole.cli.options import with_console
from caracole.errors import InvalidInput


@click.command()
@click.argument("size", metavar="BOARD")
@click.option("--closed", is_flag=True, help="The last square must be a knight's move from the first.")
@click.option("--open", "is_open", is_flag=True, help="The last square must not be a knight's move from the first.")
@with_console
def tour(console: Console, size: str, closed: bool, is_open: bool) -> None:
    """Build a knight's tour of a BOARD, written ROWSxCOLS, or say why there is none.

    \b
      caracole tour 8x8
      caracole tour 5x5 --closed

    The tour is closed where the board allows, else open. It is shown as a grid of step numbers.
    """
    from caracole.render.tour_text import json_pieces, text_pieces
    from caracole.tours import find_tour

    if closed and is_open:
        raise InvalidInput("A tour can't be both closed and open.\nLeave out --closed or --open.")
    found = find_tour(as_board(size), closed=closed if closed or is_open else None, watch=console.watch)
    for piece in json_pieces(found, console.watch) if console.json else text_pieces(found, "grid", console.watch):
        console.write(piece.decode())
