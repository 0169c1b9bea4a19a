"""Each team's rounds, seen from its own side. Standings, tie-breaks and pairing start from here."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, NamedTuple, TypeVar

from tournaments.engine.rules import ZERO, ByeKind, Side
from tournaments.engine.tournament import Fight, Result, Team, TournamentState

OutcomeKind = Literal["win", "draw", "loss", "pending", "missed"] | ByeKind
T = TypeVar("T")

_OUTCOMES: dict[Result | None, tuple[OutcomeKind, OutcomeKind]] = {
    "a": ("win", "loss"),
    "b": ("loss", "win"),
    "draw": ("draw", "draw"),
    "neither": ("loss", "loss"),
    None: ("pending", "pending"),
}


def outcome_for(fight: Fight, side: Side) -> OutcomeKind:
    for_a, for_b = _OUTCOMES[fight.result]
    return for_a if side == "a" else for_b


class RoundOutcome(NamedTuple):
    kind: OutcomeKind
    points: Decimal
    opponent: int | None = None  # only for a finished fight, forfeits included
    side: Side | None = None  # where the team stood in `fight`; a forfeit still takes no side
    fight: Fight | None = None

    @property
    def played(self) -> bool:
        """Finished, and not by forfeit."""
        return self.fight is not None and self.opponent is not None and not self.fight.forfeit

    @property
    def score(self) -> tuple[Decimal, Decimal]:
        """Made and conceded."""
        if self.fight is None or self.opponent is None or self.fight.score is None:
            return ZERO, ZERO
        return self.fight.score if self.side == "a" else (self.fight.score[1], self.fight.score[0])


MISSED = RoundOutcome("missed", ZERO)


@dataclass(slots=True, eq=False)
class TeamRecord:
    team: Team
    outcomes: list[RoundOutcome]  # one for each published round
    adjustment: Decimal = ZERO
    points: Decimal = ZERO  # the adjustment included
    ranked: bool = True  # not so whoever was in no fight, had no bye, and has no round left to play

    def count(self, *outcomes: OutcomeKind) -> int:
        return sum([outcome.kind in outcomes for outcome in self.outcomes])

    @property
    def tally(self) -> tuple[int, int, int, int]:
        """Done, won, drawn and lost. The bye for an odd number shows as a fight done and won."""
        outcomes = [outcome.kind for outcome in self.outcomes]
        won, drawn, lost = (
            outcomes.count("win") + outcomes.count("pairing"),
            outcomes.count("draw"),
            outcomes.count("loss"),
        )
        return won + drawn + lost, won, drawn, lost


def _never_took_part(tournament: TournamentState) -> set[int]:
    """Of those who have no Swiss round ahead of them."""
    is_over = tournament.swiss_is_over
    absent = {team.id for team in tournament.teams if team.withdrawn or is_over}
    for _, round_ in tournament.all_rounds():
        if absent and round_.state != "draft":
            absent.difference_update(round_.teams)
    return absent


class TeamRecords:
    def __init__(self, tournament: TournamentState) -> None:
        self.tournament = tournament
        rounds = [round_ for round_ in tournament.rounds if round_.state != "draft"]
        self.rounds = len(rounds)
        self.by_team = {team.id: TeamRecord(team, [MISSED] * len(rounds)) for team in tournament.teams}
        self._derived: dict[Callable[[TeamRecords], Any], Any] = {}

        records, points = self.by_team, tournament.rules.points
        worth = {"win": points.win, "draw": points.draw, "loss": points.loss, "pending": ZERO}
        for index, round_ in enumerate(rounds):
            for fight in round_.fights:
                for_a, for_b = _OUTCOMES[fight.result]
                a, b = (fight.a, fight.b) if fight.result else (None, None)
                records[fight.a].outcomes[index] = RoundOutcome(for_a, worth[for_a], b, "a", fight)
                records[fight.b].outcomes[index] = RoundOutcome(for_b, worth[for_b], a, "b", fight)
            for bye in round_.byes:
                records[bye.team].outcomes[index] = RoundOutcome(bye.kind, points.for_bye(bye.kind))
        for adjustment in tournament.adjustments:
            records[adjustment.team].adjustment += adjustment.points
        for record in records.values():
            record.points = sum([outcome.points for outcome in record.outcomes], record.adjustment)
        for team in _never_took_part(tournament):
            records[team].ranked = False
        self.points = {team: record.points for team, record in records.items()}

    def derived(self, compute: "Callable[[TeamRecords], T]") -> T:
        """`compute(self)`, worked out once: for figures over the whole field that several rules share."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: T = self._derived[compute]
        return result
