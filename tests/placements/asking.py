"""Questions that the command asks and that no public function does."""

from caracole.board import as_board
from caracole.board.pieces import as_piece
from caracole.placements.counting import Reckoner
from caracole.placements.question import Ask, Question


def largest_placements(board, piece="knight", method=None):
    (answer,) = Reckoner(method=method).answer(Question(as_board(board), as_piece(piece), Ask.LARGEST)).items()
    return answer
