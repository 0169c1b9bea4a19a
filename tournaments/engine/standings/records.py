"""Each team's rounds, seen from its own side. Standings, tie-breaks and pairing start from here."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal, NamedTuple, TypeVar

from tournaments.engine.rules import ZERO, ByeKind, Side
from tournaments.engine.tournament import Event, Fight, Result, Team

Outcome = Literal["win", "draw", "loss", "pending", "missed"] | ByeKind
T = TypeVar("T")

_OUTCOMES: dict[Result | None, tuple[Outcome, Outcome]] = {
    "a": ("win", "loss"),
    "b": ("loss", "win"),
    "draw": ("draw", "draw"),
    "neither": ("loss", "loss"),
    None: ("pending", "pending"),
}


def outcome_for(fight: Fight, side: Side) -> Outcome:
    for_a, for_b = _OUTCOMES[fight.result]
    return for_a if side == "a" else for_b


class Entry(NamedTuple):
    outcome: Outcome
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


MISSED = Entry("missed", ZERO)


@dataclass(slots=True, eq=False)
class Record:
    team: Team
    entries: list[Entry]  # one for each published round
    adjustment: Decimal = ZERO
    points: Decimal = ZERO  # the adjustment included
    ranked: bool = True  # not so whoever was in no fight, had no bye, and has no round left to play

    def count(self, *outcomes: Outcome) -> int:
        return sum([entry.outcome in outcomes for entry in self.entries])

    @property
    def tally(self) -> tuple[int, int, int, int]:
        """Done, won, drawn and lost. The bye for an odd number shows as a fight done and won."""
        outcomes = [entry.outcome for entry in self.entries]
        won, drawn, lost = (
            outcomes.count("win") + outcomes.count("pairing"),
            outcomes.count("draw"),
            outcomes.count("loss"),
        )
        return won + drawn + lost, won, drawn, lost


def _never_took_part(event: Event) -> set[int]:
    """Of those who have no Swiss round ahead of them."""
    is_over = event.swiss_is_over
    absent = {team.id for team in event.teams if team.withdrawn or is_over}
    for _, round_ in event.all_rounds():
        if absent and round_.state != "draft":
            absent.difference_update(round_.teams)
    return absent


class Ledger:
    def __init__(self, event: Event) -> None:
        self.event = event
        rounds = [round_ for round_ in event.rounds if round_.state != "draft"]
        self.rounds = len(rounds)
        self.records = {team.id: Record(team, [MISSED] * len(rounds)) for team in event.teams}
        self._derived: dict[Callable[[Ledger], Any], Any] = {}

        records, points = self.records, event.rules.points
        worth = {"win": points.win, "draw": points.draw, "loss": points.loss, "pending": ZERO}
        for index, round_ in enumerate(rounds):
            for fight in round_.fights:
                for_a, for_b = _OUTCOMES[fight.result]
                a, b = (fight.a, fight.b) if fight.result else (None, None)
                records[fight.a].entries[index] = Entry(for_a, worth[for_a], b, "a", fight)
                records[fight.b].entries[index] = Entry(for_b, worth[for_b], a, "b", fight)
            for bye in round_.byes:
                records[bye.team].entries[index] = Entry(bye.kind, points.for_bye(bye.kind))
        for adjustment in event.adjustments:
            records[adjustment.team].adjustment += adjustment.points
        for record in records.values():
            record.points = sum([entry.points for entry in record.entries], record.adjustment)
        for team in _never_took_part(event):
            records[team].ranked = False
        self.points = {team: record.points for team, record in records.items()}

    def derived(self, compute: "Callable[[Ledger], T]") -> T:
        """`compute(self)`, worked out once: for figures over the whole field that several rules share."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        result: T = self._derived[compute]
        return result
