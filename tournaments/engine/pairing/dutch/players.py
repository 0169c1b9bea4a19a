"""What the rounds so far say of each player to be paired (article 1)."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from decimal import Decimal
from itertools import accumulate
from typing import Literal, NamedTuple, TypeVar

from tournaments.engine.pairing.dutch.acceleration import virtual_points
from tournaments.engine.pairing.dutch.colours import Strength, preference
from tournaments.engine.pairing.matching.bits import Bits, union
from tournaments.engine.rules import ZERO, Points, Side
from tournaments.engine.standings.records import TeamRecord, TeamRecords
from tournaments.engine.tournament import Team, TournamentState

Float = Literal["up", "down"] | None
Key = TypeVar("Key", bound=Hashable)


class Player(NamedTuple):
    team: Team
    number: int  # the pairing number, among those who are or have been paired
    score: Decimal  # virtual points included
    colours: str
    opponents: list[int]  # team ids
    floats: tuple[Float, Float]  # in the last round and in the one before
    may_have_bye: bool
    topscorer: bool


class Field:
    """The players in rank order (1.2). From here on a player is a place in that order."""

    def __init__(self, tournament: TournamentState) -> None:
        self.players = sorted(_players(tournament), key=lambda player: player.score, reverse=True)
        self.score_groups = list(self.by(lambda player: player.score).values())
        self.everyone = union(self.score_groups)
        self.histories = self.by(lambda player: player.colours)
        self.topscorers = self.by(lambda player: player.topscorer)[True]
        self._floats = self.by(lambda player: player.floats)

    def by(self, key: Callable[[Player], Key]) -> defaultdict[Key, Bits]:
        groups: defaultdict[Key, Bits] = defaultdict(int)
        for place, player in enumerate(self.players):
            groups[key(player)] |= 1 << place
        return groups

    def wanting(self, colour: Side, at_least: Strength) -> Bits:
        wishes = [(preference(history), players) for history, players in self.histories.items()]
        return union([who for wish, who in wishes if wish.colour == colour and wish.strength >= at_least])

    def floated(self, direction: Float, rounds_ago: int) -> Bits:
        return union([who for floats, who in self._floats.items() if floats[rounds_ago - 1] == direction])


def _players(tournament: TournamentState) -> list[Player]:
    records = TeamRecords(tournament)
    points = tournament.rules.points
    scores = _scores_before_each_round(records)
    last_round = records.rounds + 1 >= tournament.planned_rounds
    half_of_all = points.win * records.rounds / 2
    present = {team.id for team in tournament.to_pair()}
    numbered = [
        record
        for team, record in records.by_team.items()
        if team in present or any(outcome.fight or outcome.kind == "pairing" for outcome in record.outcomes)
    ]
    players = []
    for number, record in enumerate(numbered, 1):
        if record.team.id not in present:
            continue
        colours, opponents, may_have_bye = "", [], True
        for kind, earned, _, side, fight in record.outcomes:
            if fight and side and not fight.forfeit:
                colours += side
                opponents.append(fight.b if side == "a" else fight.a)
            elif kind == "pairing" or earned >= points.win > points.loss:  # C2
                may_have_bye = False
        score = scores[record.team.id][-1]
        last, before = (_float(record, records.rounds - ago, scores, points) for ago in (1, 2))
        topscorer = last_round and score > half_of_all  # 1.8
        players.append(
            Player(record.team, number, score, colours, opponents, (last, before), may_have_bye, topscorer)
        )
    return players


def _scores_before_each_round(records: TeamRecords) -> dict[int, list[Decimal]]:
    """As the pairing of that round saw them. The last is for the round to be paired."""
    scores = {
        team: list(accumulate([outcome.points for outcome in record.outcomes], initial=ZERO))
        for team, record in records.by_team.items()
    }
    for adjustment in records.tournament.adjustments:
        for index in range(min(adjustment.round, records.rounds), records.rounds + 1):
            scores[adjustment.team][index] += adjustment.points
    for span in virtual_points(records.tournament):
        for index in range(max(span.first_round - 1, 0), min(span.last_round, records.rounds + 1)):
            for team in scores.keys() & span.teams:
                scores[team][index] += span.points
    return scores


def _float(record: TeamRecord, index: int, scores: dict[int, list[Decimal]], points: Points) -> Float:
    """1.4."""
    if index < 0:
        return None
    outcome = record.outcomes[index]
    if outcome.opponent is None or not outcome.played:
        return "down" if outcome.kind == "pairing" or outcome.points > points.loss else None
    own, opponents = scores[record.team.id][index], scores[outcome.opponent][index]
    return None if own == opponents else "down" if own > opponents else "up"
