"""One placement, of a given size or of the largest: the cheapest method that settles it."""

from contextlib import suppress
from functools import cached_property

from caracole.board import Square
from caracole.errors import LimitExceeded
from caracole.placements.finding.ceilings import Ceiling, Reason, by_exhaustion, by_groups, evident_ceiling
from caracole.placements.finding.conflicts import Conflicts, reserve
from caracole.placements.finding.matching import largest_by_matching
from caracole.placements.finding.patterns import best_pattern
from caracole.placements.finding.pruning import without_dominated
from caracole.placements.finding.rules import OutOfReach, Rules
from caracole.placements.finding.search import Search
from caracole.runtime import Watch

MOST_PIECES = 2_000_000
SHORT_SEARCH, LONG_SEARCH = 500_000, 80_000_000  # steps, of which some millions take a second
_MOST_PAIRED = 40_000  # squares, where pairing them only serves to give a plainer reason
_MOST_EXPLORED = 200_000  # squares
_BYTES_A_MARK = 150


class Finder:
    """Closes the gap between the `best` placement that is known and the lowest `ceiling` that is proved."""

    def __init__(self, rules: Rules, watch: Watch) -> None:
        self.rules, self.watch = rules, watch
        self.best: list[Square] = []
        self.ceiling = evident_ceiling(rules)

    @cached_property
    def graph(self) -> Conflicts:
        return Conflicts(self.rules, self.watch)

    @property
    def small_graph(self) -> Conflicts:
        """The graph, for the methods that would only refuse a large one after it was built."""
        if self.rules.board.area > _MOST_EXPLORED:
            raise OutOfReach
        return self.graph

    @cached_property
    def search(self) -> Search:
        return Search(self.small_graph)

    def find(self, k: int | None) -> list[Square]:
        """Return k safe squares, or for None as many as there can be."""
        self.check_possible(self._goal(k))
        for method in (self._copy_pattern, self._match, self._search_briefly, self._tabulate, self._search_at_length):
            with suppress(OutOfReach):
                method(k)
            if k is not None and k > self.ceiling.most:
                raise self.ceiling.refusal(k)
            if len(self.best) >= self._goal(k):
                return sorted(self.best)[:k]
        raise LimitExceeded(
            "The search gave up: there is a placement of {found:# piece|# pieces} and none of more than {most:,}, "
            "and the numbers between are undecided.\nAsk for -k {found}, or try a smaller board.",
            found=len(self.best),
            most=self.ceiling.most,
        )

    def check_possible(self, k: int) -> None:
        """Refuse a number of pieces that evidently can't fit on the board, or in memory."""
        if k > self.ceiling.most:
            if self.ceiling.reason is Reason.TILES and self.rules.board.area <= _MOST_PAIRED:
                with suppress(OutOfReach):
                    self._match(k)
            raise self.ceiling.refusal(k)
        self._check_size(k)

    def _goal(self, k: int | None) -> int:
        return self.ceiling.most if k is None else k

    def _check_size(self, pieces: int) -> None:
        if pieces > MOST_PIECES:
            raise LimitExceeded(
                "The placement could have {pieces:,} pieces, and the limit is {most:,}.\nAsk for fewer with -k.",
                pieces=pieces,
                most=MOST_PIECES,
            )
        marks = min(pieces * (1 + len(self.rules.piece.moves)), self.rules.board.area)
        reserve((marks + pieces * (1 + len(self.rules.directions))) * _BYTES_A_MARK, self.watch)

    def _lower(self, ceiling: Ceiling) -> None:
        if ceiling.most < self.ceiling.most or (ceiling.most, Reason.TILES) == self.ceiling[:2]:
            self.ceiling = ceiling

    def _copy_pattern(self, k: int | None) -> None:
        if len(self.best) < self._goal(k):
            self.best = best_pattern(self.rules, self._goal(k), self.watch)

    def _match(self, _k: int | None) -> None:
        directions = len(self.rules.directions)
        can_serve = directions == 0 or (directions == 2 and not self.rules.piece.moves)
        if can_serve and (matched := largest_by_matching(self.graph)):
            self.best = self.graph.named(matched.vertices)
            self._lower(matched.ceiling)

    def _tabulate(self, _k: int | None) -> None:
        from caracole.placements.finding.diagram import build_diagram, largest_in
        from caracole.placements.finding.elimination import largest_by_elimination

        graph = without_dominated(self.small_graph)
        try:
            self.best = graph.named(largest_by_elimination(graph))
        except OutOfReach:
            self.best = graph.named(largest_in(build_diagram(graph), self.watch.check))
        self._lower(by_exhaustion(len(self.best)))

    def _search_briefly(self, k: int | None) -> None:
        self._lower(by_groups(len(self.search.groups)))
        # On a large board, even a search that never turns back is long.
        self._climb(k, min(LONG_SEARCH, SHORT_SEARCH + (self.rules.board.area**2 if self.rules.moves_as_rook else 0)))

    def _search_at_length(self, k: int | None) -> None:
        self._climb(k, LONG_SEARCH)

    def _climb(self, k: int | None, effort: int) -> None:
        """Try for the goal itself, and then for one piece more at a time."""
        if len(self.best) + 1 < self._goal(k) <= self.ceiling.most:
            with suppress(OutOfReach):
                self._try(self._goal(k), effort // 4)
        while len(self.best) < self._goal(k) <= self.ceiling.most:
            self._try(len(self.best) + 1, effort)

    def _try(self, k: int, effort: int) -> None:
        if (found := self.search.one(k, effort)) is None:
            self._lower(by_exhaustion(k - 1))
        else:
            self.best = list(self.rules.greedy([*self.graph.named(found), *self.graph.squares], self.watch))
