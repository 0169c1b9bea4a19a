"""What the rounds so far say of each player to be paired (article 1).

Nothing is stored between rounds. Floats are worked out again from the scores that the two players had when
their game was paired, with the adjustments and virtual points of that time.
"""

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
        wanting = 0
        for history, players in self.histories.items():
            wish = preference(history)
            if wish.colour == colour and wish.strength >= at_least:
                wanting |= players
        return wanting

    def floated(self, direction: Float, rounds_ago: int) -> Bits:
        return union([who for floats, who in self._floats.items() if floats[rounds_ago - 1] == direction])


def _players(tournament: TournamentState) -> list[Player]:
    records = TeamRecords(tournament)
    points = tournament.rules.points
    scores = _scores_before_each_round(records)
    last_round = records.rounds + 1 >= tournament.planned_rounds
    half_of_all = points.win * records.rounds / 2
    present = {team.id for team in tournament.to_pair()}
    numbered = [record for team, record in records.by_team.items() if team in present or _was_paired(record)]
    players = []
    for number, record in enumerate(numbered, 1):
        if record.team.id not in present:
            continue
        colours, opponents, may_have_bye = _history(record, points)
        score = scores[record.team.id][-1]
        last_float = _float(record, records.rounds - 1, scores, points)
        float_before = _float(record, records.rounds - 2, scores, points)
        player = Player(
            team=record.team,
            number=number,
            score=score,
            colours=colours,
            opponents=opponents,
            floats=(last_float, float_before),
            may_have_bye=may_have_bye,
            topscorer=last_round and score > half_of_all,  # 1.8
        )
        players.append(player)
    return players


def _was_paired(record: TeamRecord) -> bool:
    return any(outcome.fight or outcome.kind == "pairing" for outcome in record.outcomes)


def _history(record: TeamRecord, points: Points) -> tuple[str, list[int], bool]:
    """The colours and opponents of the games played, and whether the player may have the bye."""
    colours = ""
    opponents = []
    may_have_bye = True
    for outcome in record.outcomes:
        fight, side = outcome.fight, outcome.side
        if fight and side and not fight.forfeit:
            colours += side
            opponents.append(fight.b if side == "a" else fight.a)
        elif outcome.kind == "pairing" or outcome.points >= points.win > points.loss:  # C2
            may_have_bye = False
    return colours, opponents, may_have_bye


def _scores_before_each_round(records: TeamRecords) -> dict[int, list[Decimal]]:
    """As the pairing of that round saw them. The last is for the round to be paired."""
    scores = {}
    for team, record in records.by_team.items():
        earned = [outcome.points for outcome in record.outcomes]
        scores[team] = list(accumulate(earned, initial=ZERO))
    for adjustment in records.tournament.adjustments:
        for index in range(min(adjustment.round, records.rounds), records.rounds + 1):
            scores[adjustment.team][index] += adjustment.points
    for span in virtual_points(records.tournament):
        start = max(span.first_round - 1, 0)
        stop = min(span.last_round, records.rounds + 1)
        for index in range(start, stop):
            for team in scores.keys() & span.teams:
                scores[team][index] += span.points
    return scores


def _float(record: TeamRecord, index: int, scores: dict[int, list[Decimal]], points: Points) -> Float:
    """1.4: how the player floated in the round with that index."""
    if index < 0:
        return None
    outcome = record.outcomes[index]
    if outcome.opponent is None or not outcome.played:
        return "down" if outcome.kind == "pairing" or outcome.points > points.loss else None
    own = scores[record.team.id][index]
    opponents = scores[outcome.opponent][index]
    if own == opponents:
        return None
    return "down" if own > opponents else "up"
