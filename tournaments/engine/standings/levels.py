"""The standings, and the level groups that they are made from. Each stage splits those further."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter

from tournaments.engine.standings.records import TeamRecord, TeamRecords
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.standings.tiebreaks.base import Value, Working


@dataclass(slots=True, eq=False)
class Row:
    record: TeamRecord
    rank: int = 0
    workings: dict[str, Working] = field(default_factory=dict)
    # What puts this row above the next: "points", a tie-break's key, "playoff", "score_made" or "cut".
    ahead_by: str | None = None


Level = list[Row]


@dataclass(frozen=True)
class Standings:
    records: TeamRecords
    rows: list[Row]
    swiss_order: list[int]  # team ids before the top cut has its say
    critical_ties: list[list[int]]  # groups that still have to play off


@dataclass
class Ranking:
    """The standings in the making."""

    records: TeamRecords
    levels: list[Level]  # best first; the teams of one level share a rank
    swiss_order: list[int] = field(default_factory=list)
    critical_ties: list[list[int]] = field(default_factory=list)

    def split(self, rule: str, values_of: Callable[[Level], Sequence[Value] | None]) -> None:
        """Order each level by its values, highest first. A level without values stays as it is."""
        levels = []
        for level in self.levels:
            values = values_of(level)
            if values is None or len(level) < 2:
                levels.append(level)
            else:
                levels += _split(level, values, rule)
        self.levels = levels


def team_ids(level: Level) -> list[int]:
    return [row.record.team.id for row in level]


def measure(records: TeamRecords, tie_break: str, level: Level) -> list[Value]:
    """Give each row its working for that tie-break, among the others of its level."""
    workings = TIE_BREAKS[tie_break].measure(records, [row.record for row in level])
    for row, working in zip(level, workings, strict=True):
        row.workings[tie_break] = working
    return [working.value for working in workings]


def _split(level: Level, values: Sequence[Value], rule: str) -> list[Level]:
    """Order a level group by the values. The sort is stable, so equals stay in seed order."""
    above_next = level[-1].ahead_by
    level[-1].ahead_by = None
    ordered = sorted(zip(values, level, strict=True), key=itemgetter(0), reverse=True)
    parts = [[row for _, row in equals] for _, equals in groupby(ordered, key=itemgetter(0))]
    for part in parts:
        part[-1].ahead_by = rule
    parts[-1][-1].ahead_by = above_next
    return parts
