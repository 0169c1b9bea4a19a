"""The round, bracket by bracket from the top score down (1.9).

A bracket is a score group, its *residents*, with those left unpaired above it, who have *moved down*. Its
candidates are narrowed by each criterion in turn, the first of the rest wins, and its pairs are final.

A candidate is a pairing of everyone still unpaired, so it meets C4, and the criteria judge the bracket's
part of it. The lower groups seldom bear on that part. So they are first replaced by wildcards, who can meet
anyone. That only adds candidates: if the winner can be completed with the real players, and does as well on
C8 with them, it is the winner among the real candidates too. If not, more of the field is brought in.
"""

from decimal import Decimal
from itertools import chain, pairwise
from typing import NamedTuple

from tournaments.engine.pairing.dutch.colours import colour_by_number, colour_of_higher
from tournaments.engine.pairing.dutch.legal import legal_pairs
from tournaments.engine.pairing.dutch.order import Pairs, first_candidate
from tournaments.engine.pairing.dutch.players import Field, Player
from tournaments.engine.pairing.dutch.quality import (
    Bracket,
    bye_criterion,
    colour_criteria,
    downfloat_criteria,
    float_criteria,
)
from tournaments.engine.pairing.field import Pairing
from tournaments.engine.pairing.matching.bits import Bits, Graph, below, first, members, set_of
from tournaments.engine.pairing.matching.candidates import Candidates, Charge
from tournaments.engine.pairing.matching.largest import Mates, largest_matching
from tournaments.engine.rules import Side
from tournaments.engine.tournament import TournamentState


def pair_dutch(tournament: TournamentState) -> Pairing:
    """The next round, in board order, White first. Raises `NoLegalRound`."""
    field = Field(tournament)
    round_ = _Round(field, legal_pairs(tournament, field))
    pairs: Pairs = []
    for residents, next_group in pairwise([*field.score_groups, 0]):
        moved_down = round_.unpaired & below(first(residents))
        pairs += round_.pair(Bracket(moved_down, residents, next_group))

    boards = [_Board(field.players[higher], field.players[lower]) for higher, lower in pairs]
    boards.sort(key=_Board.order)
    left = round_.unpaired & field.everyone
    return Pairing(
        pairs=[board.white_first(tournament.rules.initial_side) for board in boards],
        bye=field.players[first(left)].team.id if left else None,
    )


class _Board(NamedTuple):
    higher: Player
    lower: Player

    def order(self) -> tuple[Decimal, Decimal, int]:
        return -self.higher.score, -self.lower.score, self.higher.number

    def white_first(self, initial: Side) -> tuple[int, int]:
        higher, lower = self.higher, self.lower
        colour = colour_of_higher(higher.colours, lower.colours) or colour_by_number(higher.number, initial)
        if colour == "a":
            return higher.team.id, lower.team.id
        return lower.team.id, higher.team.id


class _Round:
    def __init__(self, field: Field, graph: Graph) -> None:
        self.field = field
        self.graph = graph
        self.unpaired = below(len(graph))  # the bye included
        self.bye_takers = graph.get(len(field.players), 0)

    def pair(self, bracket: Bracket) -> Pairs:
        for player in members(bracket.moved_down):
            self.graph[player] &= ~bracket.moved_down  # they never meet each other
        pairs = None
        if bracket.next_group and not bracket.players & self.bye_takers:
            pairs = self._pair_alone(bracket)
            if pairs is None:
                pairs = self._pair_with_next_group(bracket)
        if pairs is None:
            pairs = self._pair_with_everyone(bracket)
        self.unpaired ^= set_of(chain.from_iterable(pairs))
        return pairs

    def _pair_alone(self, bracket: Bracket) -> Pairs | None:
        """With wildcards for all the lower groups. None if the real players may not bear the winner out."""
        pairs, others = self._winner(self._with_wildcards(bracket.players), bracket)
        leavers = others.vertices & bracket.players
        if not leavers:
            return pairs if self._can_complete(self.unpaired ^ bracket.players) else None
        # C8 cannot be met better than by a next bracket that pairs them all, and leaves one player at most.
        graph = self.graph | {player: self.graph[player] & ~leavers for player in members(leavers)}
        left = largest_matching(graph, leavers | bracket.next_group).single
        further = self.unpaired ^ bracket.players ^ bracket.next_group
        ideal = left.bit_count() < 2 and not left & leavers
        return pairs if ideal and self._can_complete(left | further) else None

    def _pair_with_next_group(self, bracket: Bracket) -> Pairs | None:
        """With wildcards for the groups after the next, so that C8 is judged on real players."""
        in_view = bracket.players | bracket.next_group
        pairs, others = self._winner(self._with_wildcards(bracket.players, bracket.next_group), bracket)
        first_wildcard = len(self.graph)
        left = [each for each in members(others.vertices & in_view) if others.mates[each] >= first_wildcard]
        further = self.unpaired ^ in_view
        return pairs if self._can_complete(set_of(left) | further) else None

    def _pair_with_everyone(self, bracket: Bracket) -> Pairs:
        graph = {player: self.graph[player] for player in members(self.unpaired)}
        mates = largest_matching(graph, self.unpaired).mates
        pairs, _ = self._winner(Candidates(graph, self.unpaired, mates), bracket)
        return pairs

    def _with_wildcards(self, *groups: Bits) -> Candidates:
        """One wildcard for each player whom a group cannot pair in itself: no winner needs more."""
        mates: Mates = {}
        players = single = 0
        for group in groups:
            found = largest_matching(self.graph, group)
            mates |= found.mates
            players |= group
            single |= found.single
        wildcards = below(single.bit_count()) << len(self.graph)
        graph = {player: (self.graph[player] & players) | wildcards for player in members(players)}
        for player, wildcard in zip(members(single), members(wildcards), strict=True):
            graph[wildcard] = (players | wildcards) ^ (1 << wildcard)
            mates[player], mates[wildcard] = wildcard, player
        return Candidates(graph, players | wildcards, mates)

    def _can_complete(self, players: Bits) -> bool:
        return not largest_matching(self.graph, players).single

    def _winner(self, candidates: Candidates, bracket: Bracket) -> tuple[Pairs, Candidates]:
        field = self.field
        lower = candidates.vertices ^ bracket.players
        for criterion in downfloat_criteria(field, bracket, lower):
            candidates.minimise(criterion)
        takers = bracket.players & self.bye_takers
        if takers and candidates.count(Charge(bracket.players, lower)) == 1:
            candidates.minimise(bye_criterion(field, takers))
        for criterion in colour_criteria(field, bracket.players):
            candidates.minimise(criterion)
        for criterion in float_criteria(field, bracket, lower):
            candidates.minimise(criterion)
        return first_candidate(candidates, bracket)
