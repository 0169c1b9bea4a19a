"""Each team's rounds, seen from its own side. Standings, tie-breaks and pairing start from here."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, NamedTuple, TypeVar

from tournaments.engine.rules import ZERO, ByeKind, Side
from tournaments.engine.tournament import Fight, Result, Round, Team, TournamentState

OutcomeKind = Literal["win", "draw", "loss", "pending", "missed"] | ByeKind
T = TypeVar("T")

_KINDS_FOR_A_AND_B: dict[Result | None, tuple[OutcomeKind, OutcomeKind]] = {
    "a": ("win", "loss"),
    "b": ("loss", "win"),
    "draw": ("draw", "draw"),
    "neither": ("loss", "loss"),
    None: ("pending", "pending"),
}


def outcome_for(fight: Fight, side: Side) -> OutcomeKind:
    for_a, for_b = _KINDS_FOR_A_AND_B[fight.result]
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
        by_a, by_b = self.fight.score
        return (by_a, by_b) if self.side == "a" else (by_b, by_a)


MISSED = RoundOutcome("missed", ZERO)


@dataclass(slots=True, eq=False)
class TeamRecord:
    team: Team
    outcomes: list[RoundOutcome]  # one for each published round
    adjustment: Decimal = ZERO
    points: Decimal = ZERO  # the adjustment included
    ranked: bool = True  # not so whoever was in no fight, had no bye, and has no round left to play

    def count(self, *kinds: OutcomeKind) -> int:
        return sum([outcome.kind in kinds for outcome in self.outcomes])

    @property
    def tally(self) -> tuple[int, int, int, int]:
        """Played, won, drawn and lost. The bye for an odd number shows as a fight played and won."""
        kinds = [outcome.kind for outcome in self.outcomes]
        won = kinds.count("win") + kinds.count("pairing")
        drawn = kinds.count("draw")
        lost = kinds.count("loss")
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
    """Every team's record over the published Swiss rounds."""

    def __init__(self, tournament: TournamentState) -> None:
        self.tournament = tournament
        rounds = [round_ for round_ in tournament.rounds if round_.state != "draft"]
        self.rounds = len(rounds)
        self.by_team = {team.id: TeamRecord(team, [MISSED] * len(rounds)) for team in tournament.teams}
        self._derived: dict[Callable[[TeamRecords], Any], Any] = {}

        for index, round_ in enumerate(rounds):
            self._enter_round(index, round_)
        for adjustment in tournament.adjustments:
            self.by_team[adjustment.team].adjustment += adjustment.points
        for record in self.by_team.values():
            record.points = sum([outcome.points for outcome in record.outcomes], record.adjustment)
        for team in _never_took_part(tournament):
            self.by_team[team].ranked = False
        self.points = {team: record.points for team, record in self.by_team.items()}

    def _enter_round(self, index: int, round_: Round) -> None:
        records = self.by_team
        points = self.tournament.rules.points
        worth = {"win": points.win, "draw": points.draw, "loss": points.loss, "pending": ZERO}
        for fight in round_.fights:
            for_a, for_b = _KINDS_FOR_A_AND_B[fight.result]
            opponent_of_a = fight.b if fight.result else None
            opponent_of_b = fight.a if fight.result else None
            # By position, since keywords are slower and this runs for every fight of the tournament.
            records[fight.a].outcomes[index] = RoundOutcome(for_a, worth[for_a], opponent_of_a, "a", fight)
            records[fight.b].outcomes[index] = RoundOutcome(for_b, worth[for_b], opponent_of_b, "b", fight)
        for bye in round_.byes:
            records[bye.team].outcomes[index] = RoundOutcome(bye.kind, points.for_bye(bye.kind))

    def derived(self, compute: "Callable[[TeamRecords], T]") -> T:
        """`compute(self)`, worked out once: for figures over the whole field that several rules share."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: T = self._derived[compute]
        return result
