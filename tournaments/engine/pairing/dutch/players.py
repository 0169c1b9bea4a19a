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
from tournaments.engine.standings.records import Ledger, Record
from tournaments.engine.tournament import Event, Team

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

    def __init__(self, event: Event) -> None:
        self.players = sorted(_players(event), key=lambda player: player.score, reverse=True)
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


def _players(event: Event) -> list[Player]:
    ledger = Ledger(event)
    points = event.rules.points
    scores = _scores_before_each_round(ledger)
    last_round = ledger.rounds + 1 >= event.planned_rounds
    half_of_all = points.win * ledger.rounds / 2
    present = {team.id for team in event.to_pair()}
    numbered = [
        record
        for team, record in ledger.records.items()
        if team in present or any(entry.fight or entry.outcome == "pairing" for entry in record.entries)
    ]
    players = []
    for number, record in enumerate(numbered, 1):
        if record.team.id not in present:
            continue
        colours, opponents, may_have_bye = "", [], True
        for outcome, earned, _, side, fight in record.entries:
            if fight and side and not fight.forfeit:
                colours += side
                opponents.append(fight.b if side == "a" else fight.a)
            elif outcome == "pairing" or earned >= points.win > points.loss:  # C2
                may_have_bye = False
        score = scores[record.team.id][-1]
        last, before = (_float(record, ledger.rounds - ago, scores, points) for ago in (1, 2))
        topscorer = last_round and score > half_of_all  # 1.8
        players.append(
            Player(record.team, number, score, colours, opponents, (last, before), may_have_bye, topscorer)
        )
    return players


def _scores_before_each_round(ledger: Ledger) -> dict[int, list[Decimal]]:
    """As the pairing of that round saw them. The last is for the round to be paired."""
    scores = {
        team: list(accumulate([entry.points for entry in record.entries], initial=ZERO))
        for team, record in ledger.records.items()
    }
    for adjustment in ledger.event.adjustments:
        for index in range(min(adjustment.round, ledger.rounds), ledger.rounds + 1):
            scores[adjustment.team][index] += adjustment.points
    for span in virtual_points(ledger.event):
        for index in range(max(span.first_round - 1, 0), min(span.last_round, ledger.rounds + 1)):
            for team in scores.keys() & span.teams:
                scores[team][index] += span.points
    return scores


def _float(record: Record, index: int, scores: dict[int, list[Decimal]], points: Points) -> Float:
    """1.4."""
    if index < 0:
        return None
    entry = record.entries[index]
    if entry.opponent is None or not entry.played:
        return "down" if entry.outcome == "pairing" or entry.points > points.loss else None
    own, opponents = scores[record.team.id][index], scores[entry.opponent][index]
    return None if own == opponents else "down" if own > opponents else "up"
