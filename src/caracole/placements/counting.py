"""The public counts."""

from collections.abc import Callable
from dataclasses import dataclass, field

from caracole.board import Board, as_board
from caracole.board.pieces import Piece, as_piece
from caracole.errors import whole_number
from caracole.messages import Message
from caracole.placements.bounds import cannot_hold
from caracole.placements.methods import checked_name, choose, method_named
from caracole.placements.question import Ask, Counts, Question
from caracole.runtime import Watch
from caracole.runtime.job import Job


def count_placements(
    board: Board | str,
    k: int | None = None,
    *,
    piece: Piece | str = "knight",
    up_to_symmetry: bool = False,
    mod: int | None = None,
    method: str | None = None,
    threads: int | None = None,
    watch: Watch | None = None,
) -> int:
    """Count the ways to put `k` identical pieces on a board so that none attacks another.

    Without `k`, sum over every number of pieces, 0 included. The count is exact, or its remainder modulo `mod`. With
    `up_to_symmetry`, placements that a symmetry of the board turns into each other count once: the turns and
    reflections that keep its holes, and on a wrapped board the shifts too. `piece` is a name or Betza's notation.

    The cheapest method is chosen, unless `method` names one; a job that is out of reach raises `LimitExceeded`.

    >>> count_placements("4x4", 3), count_placements("8x8"), count_placements("6x100", 20, mod=10**9 + 7)
    (276, 101693175442, 690591974)
    """
    k = None if k is None else whole_number(k, "k", least=0)
    mod = None if mod is None else whole_number(mod, "mod", least=1)
    question = Question(as_board(board), as_piece(piece), Ask.TOTAL if k is None else Ask.ONE_K, k or 0, mod)
    return Reckoner(Job(watch, threads), checked_name(method), up_to_symmetry).answer(question)[k]


def placement_counts(
    board: Board | str,
    *,
    piece: Piece | str = "knight",
    up_to_symmetry: bool = False,
    method: str | None = None,
    threads: int | None = None,
    watch: Watch | None = None,
) -> list[int]:
    """Count the non-attacking placements of 0, 1, 2... pieces, up to the most that fit.

    >>> placement_counts("3x3")
    [1, 9, 28, 36, 18, 2]
    """
    question = Question(as_board(board), as_piece(piece), Ask.EVERY_K)
    return list(Reckoner(Job(watch, threads), checked_name(method), up_to_symmetry).answer(question).values())


@dataclass
class Reckoner:
    """Answers questions in one manner. `report` is told which method runs."""

    job: Job = field(default_factory=Job)
    method: str | None = None
    up_to_symmetry: bool = False
    report: Callable[[Message], None] = lambda _remark: None

    def answer(self, question: Question) -> Counts:
        """Return the counts, reduced by the modulus if there is one."""
        count = self._distinct if self.up_to_symmetry else self._plain
        # A remainder of 0 would hide the largest k, so a question that has to find it is answered exactly.
        counts = count(question._replace(mod=None) if question.ask in (Ask.EVERY_K, Ask.LARGEST) else question)
        return {k: ways % question.mod for k, ways in counts.items()} if question.mod else counts

    def _distinct(self, question: Question) -> Counts:
        from caracole.placements.symmetry.burnside import distinct

        if question.board.wrap:
            self.report(Message("Shifts round the board count as symmetries too."))
        return distinct(question, self._plain, self.job, must_search=self.method == "search")

    def _plain(self, question: Question) -> Counts:
        if (known := _evident(question)) is not None:
            self.report(Message("The answer needs no counting."))
            return known
        name = choose(question, self.method)
        self.report(Message("Method: {name}.", name=name))
        return method_named(name).answer(question, self.job)


def _evident(question: Question) -> Counts | None:
    board, piece, ask, k, mod = question
    if mod == 1:
        return {k if ask is Ask.ONE_K else None: 0}
    if ask is not Ask.ONE_K:
        return None
    if k < 2:
        return {k: board.area if k else 1}
    return {k: 0} if cannot_hold(board, piece, k) else None
