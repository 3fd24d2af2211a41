"""The public counts."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from caracole.board import Board, as_board
from caracole.board.pieces import Piece, as_piece
from caracole.errors import InvalidInput, whole_number
from caracole.integers import decimal_text
from caracole.messages import Message
from caracole.placements.attacks.bounds import cannot_hold
from caracole.placements.methods import checked_name, choose, method_named
from caracole.placements.question import Ask, Counts, Question
from caracole.placements.second_routes import second_method, second_name
from caracole.runtime import Watch
from caracole.runtime.answers import Answer, settled
from caracole.runtime.checking import EVIDENT, OnChecked, Routes, agreed, reporter
from caracole.runtime.fingerprints import fingerprint
from caracole.runtime.job import CHECKPOINT_SECONDS, FolderName, Job, job_identity, long_job

if TYPE_CHECKING:
    from concurrent.futures import Executor


def count_placements(
    board: Board | str,
    k: int | None = None,
    *,
    piece: Piece | str = "knight",
    up_to_symmetry: bool = False,
    mod: int | None = None,
    method: str | None = None,
    threads: int | None = None,
    check: bool = False,
    checkpoint: FolderName | None = None,
    checkpoint_every: float = CHECKPOINT_SECONDS,
    executor: "Executor | None" = None,
    watch: Watch | None = None,
) -> int:
    """Count the ways to put `k` identical pieces on a board so that none attacks another.

    Without `k`, sum over every number of pieces, 0 included. The count is exact, or its remainder modulo `mod`. With
    `up_to_symmetry`, placements that a symmetry of the board turns into each other count once: the turns and
    reflections that keep its holes, and on a wrapped board the shifts too. `piece` is a name or Betza's notation.

    The cheapest method is chosen, unless `method` names one; a job that is out of reach raises `LimitExceeded`.
    With `check`, a second route must agree, or `Disagreement` is raised. Work is saved in the folder `checkpoint` and
    resumed from it, and its tasks go to the `executor`, if there is one.

    >>> count_placements("4x4", 3), count_placements("8x8"), count_placements("6x100", 20, mod=10**9 + 7)
    (276, 101693175442, 690591974)
    """
    k = None if k is None else whole_number(k, "k", least=0)
    mod = None if mod is None else whole_number(mod, "mod", least=1)
    question = Question(as_board(board), as_piece(piece), Ask.TOTAL if k is None else Ask.ONE_K, k or 0, mod)
    method, identity = checked_name(method), partial(identity_of, question, up_to_symmetry)
    with long_job(identity, watch, threads, executor, checkpoint, checkpoint_every) as job:
        return Reckoner(job, method, up_to_symmetry, on_checked=reporter(check, job.watch)).settle(question)[k]


def placement_counts(
    board: Board | str,
    *,
    piece: Piece | str = "knight",
    up_to_symmetry: bool = False,
    method: str | None = None,
    threads: int | None = None,
    check: bool = False,
    checkpoint: FolderName | None = None,
    checkpoint_every: float = CHECKPOINT_SECONDS,
    executor: "Executor | None" = None,
    watch: Watch | None = None,
) -> list[int]:
    """Count the non-attacking placements of 0, 1, 2... pieces, up to the most that fit.

    The keywords are those of `count_placements`.

    >>> placement_counts("3x3")
    [1, 9, 28, 36, 18, 2]
    """
    question = Question(as_board(board), as_piece(piece), Ask.EVERY_K)
    method, identity = checked_name(method), partial(identity_of, question, up_to_symmetry)
    with long_job(identity, watch, threads, executor, checkpoint, checkpoint_every) as job:
        reckoner = Reckoner(job, method, up_to_symmetry, on_checked=reporter(check, job.watch))
        return list(reckoner.settle(question).values())


@dataclass
class Reckoner:
    """Answers questions in one manner. `report` is told which method runs.

    With `on_checked`, each answer is confirmed by a second route, and that is told which routes agreed.
    """

    job: Job = field(default_factory=Job)
    method: str | None = None
    up_to_symmetry: bool = False
    report: Callable[[Message], None] = lambda _remark: None
    on_checked: OnChecked | None = None

    def settle(self, question: Question) -> Counts:
        """Answer the job's own question, or a term's, which a checkpoint keeps for good."""
        if self.up_to_symmetry:
            return self.settle_by(partial(self.reckon, question))
        return self.settle_by(
            partial(replace(self, on_checked=None).reckon, question),
            lambda found: self.confirm(question, dict(found.value), found.route),
        )

    def settle_by(self, work_out: Callable[[], Answer], confirm: Callable[[Answer], Routes] | None = None) -> Counts:
        return dict(settled(self.job, self.method, self.on_checked, work_out, confirm))

    def answer(self, question: Question) -> Counts:
        """Return the counts, reduced by the modulus if there is one. A job may ask for many on its way."""
        pairs, routes = self.reckon(question)
        if self.on_checked:
            self.on_checked(routes)
        return dict(pairs)

    def reckon(self, question: Question) -> Answer:
        """Return the counts as pairs, with the routes that gave them."""
        counts, routes = (self._distinct if self.up_to_symmetry else self._plain)(_for_a_method(question))
        return Answer(list(_reduced(counts, question.mod).items()), routes)

    def confirm(self, question: Question, counts: Counts, first: str) -> Routes:
        """Count again by another route than the `first`, if one is in reach, and return those that agreed."""
        asked = _for_a_method(question)
        if asked.mod == 1 or (method := second_method(asked, first)) is None:
            return (first,)
        self.report(Message("Second route: {name}.", name=second_name(method)))
        again = _by_method(self.job.within("check", reordered=True), asked, method)
        return agreed((first, second_name(method)), _reduced(counts, question.mod), _reduced(again, question.mod))

    def _distinct(self, question: Question) -> tuple[Counts, Routes]:
        from caracole.placements.symmetry.burnside import distinct, has_second_route

        if question.board.wrap:
            self.report(Message("Shifts round the board count as symmetries too."))
        plain: dict[Question, tuple[Counts, Routes]] = {}

        def count_all(whole: Question) -> Counts:
            if whole not in plain:
                plain[whole] = self._plain(whole)
            return plain[whole][0]

        count = partial(distinct, question, count_all, must_search=self.method == "search")
        counts = count(self.job.within("symmetry"))
        routes = next((routes for _, routes in plain.values()), (EVIDENT,))
        if len(routes) < 2 or not has_second_route(question):
            return counts, routes[:1]
        again = count(self.job.within("check/symmetry", reordered=True))
        return counts, agreed(routes, _reduced(counts, question.mod), _reduced(again, question.mod))

    def _plain(self, question: Question) -> tuple[Counts, Routes]:
        if (counts := _evident(question)) is not None:
            name = EVIDENT
            self.report(Message("The answer needs no counting."))
        else:
            name = choose(question, self.method)
            self.report(Message("Method: {name}.", name=name))
            counts = _by_method(self.job, question, name)
        return counts, self.confirm(question, counts, name) if self.on_checked else (name,)


def identity_of(question: Question, up_to_symmetry: bool) -> str:
    """Say what is counted, for a checkpoint.

    >>> identity_of(Question(Board(6, 100), as_piece("king"), Ask.ONE_K, 20), up_to_symmetry=False)
    'count 6x100 piece=king k=20'
    """
    board, piece, ask, k, mod = question
    holes = fingerprint(board.holes) if board.holes else None
    return count_identity(str(board), holes, board.wrap, piece, ask, decimal_text(k), mod, up_to_symmetry)


def count_identity(
    size: str, holes: str | None, wrap: str | None, piece: Piece, ask: Ask, k: str, mod: int | None, distinct: bool
) -> str:
    pieces = {Ask.TOTAL: "any", Ask.ONE_K: k, Ask.EVERY_K: "each", Ask.LARGEST: "max"}[ask]
    symmetry = "once" if distinct else None
    name = piece_identity(piece)
    return job_identity("count", size, holes=holes, wrap=wrap, piece=name, k=pieces, mod=mod, symmetric=symmetry)


def piece_identity(piece: Piece) -> str:
    """Return a piece's name, and a hash of its moves if the name does not tell them."""
    with suppress(InvalidInput):
        if as_piece(piece.name) == piece:
            return piece.name
    return f"{piece.name}:{fingerprint(piece.moves, piece.rides)}"


def _for_a_method(question: Question) -> Question:
    """A remainder of 0 would hide the largest k, so a question that has to find it is answered exactly."""
    return question._replace(mod=None) if question.ask in (Ask.EVERY_K, Ask.LARGEST) else question


def _by_method(job: Job, question: Question, name: str) -> Counts:
    return dict(job.remembered(name, _pairs, question, name))


def _pairs(job: Job, question: Question, name: str) -> list[tuple[int | None, int]]:
    return list(method_named(name).answer(question, job).items())


def _reduced(counts: Counts, mod: int | None) -> Counts:
    return {k: ways % mod for k, ways in counts.items()} if mod else counts


def _evident(question: Question) -> Counts | None:
    board, piece, ask, k, mod = question
    if mod == 1:
        return {question.only_k: 0}
    if ask is not Ask.ONE_K:
        return None
    if k < 2:
        return {k: board.area if k else 1}
    return {k: 0} if cannot_hold(board, piece, k) else None
