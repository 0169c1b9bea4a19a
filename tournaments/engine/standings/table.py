"""The table: points, then the tie-break chain, then play-offs, then score made, then the top cut."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations, groupby, pairwise
from operator import itemgetter

from tournaments.engine.stages.bracket import progress_in_cut
from tournaments.engine.standings.records import TeamRecord, TeamRecords
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.standings.tiebreaks.base import Value, Working
from tournaments.engine.tournament import Round, TournamentState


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


def rank_teams(tournament: TournamentState) -> Standings:
    records = TeamRecords(tournament)
    field_ = [Row(record) for record in records.by_team.values() if record.ranked]
    levels = _split(field_, [row.record.points for row in field_], "points")
    for key in tournament.rules.tie_breaks:
        levels = [part for level in levels for part in _split_by_tie_break(records, level, key)]
    for leg in tournament.playoffs:
        levels = _split_each(levels, _playoff_wins(leg), "playoff")

    critical = _critical_levels(tournament, levels)
    if "point_differential" in tournament.rules.tie_breaks:
        # Teams that must play off, or were declared level instead, share their rank whatever they scored.
        levels = _split_each(levels, lambda level: None if level in critical else _made(level), "score_made")
    swiss_order = [row.record.team.id for level in levels for row in level]
    if tournament.cut:
        levels = _join_with_cut(tournament, levels)

    rows: list[Row] = []
    for level in levels:
        rank = len(rows) + 1
        for row in level:
            row.rank = rank
        rows += level
    rows += _unranked_rows(records, rank=len(rows) + 1)
    unsettled = [] if tournament.places_shared or tournament.cut else critical
    # Teams that have all withdrawn would only forfeit against each other for ever.
    ties = [
        [row.record.team.id for row in level]
        for level in unsettled
        if not all(row.record.team.withdrawn for row in level)
    ]
    return Standings(records, rows, swiss_order, ties)


def _unranked_rows(records: TeamRecords, rank: int) -> list[Row]:
    """Those who never took part. Their rank is for programs and files that need a number."""
    rows = [Row(record, rank) for record in records.by_team.values() if not record.ranked]
    for key in records.tournament.rules.tie_breaks:
        _measure(records, rows, key)
    return rows


def _split(level: Level, values: Sequence[Value], rule: str) -> list[Level]:
    """Order a level group by the values. The sort is stable, so equals stay in seed order."""
    if len(level) < 2:
        return [level] if level else []
    above_next = level[-1].ahead_by
    level[-1].ahead_by = None
    ordered = sorted(zip(values, level, strict=True), key=itemgetter(0), reverse=True)
    parts = [[row for _, row in equals] for _, equals in groupby(ordered, key=itemgetter(0))]
    for part in parts:
        part[-1].ahead_by = rule
    parts[-1][-1].ahead_by = above_next
    return parts


def _measure(records: TeamRecords, level: Level, key: str) -> None:
    workings = TIE_BREAKS[key].measure(records, [row.record for row in level])
    for row, working in zip(level, workings, strict=True):
        row.workings[key] = working


def _split_by_tie_break(records: TeamRecords, level: Level, key: str) -> list[Level]:
    _measure(records, level, key)
    return _split(level, [row.workings[key].value for row in level], key)


def _split_each(
    levels: list[Level], values_of: Callable[[Level], Sequence[Value] | None], rule: str
) -> list[Level]:
    parts = []
    for level in levels:
        values = values_of(level) if len(level) > 1 else None
        parts += [level] if values is None else _split(level, values, rule)
    return parts


def _made(level: Level) -> list[Value]:
    return [sum(outcome.score[0] for outcome in row.record.outcomes) for row in level]


def _playoff_wins(leg: Round) -> Callable[[Level], Sequence[Value] | None]:
    finished = {frozenset((fight.a, fight.b)): fight.winner for fight in leg.fights if fight.result}

    def wins_in(level: Level) -> Sequence[Value] | None:
        teams = [row.record.team.id for row in level]
        if not all(frozenset(pair) in finished for pair in combinations(teams, 2)):
            return None
        won = Counter(finished[frozenset(pair)] for pair in combinations(teams, 2))
        return [won[team] for team in teams]

    return wins_in


def _critical_levels(tournament: TournamentState, levels: list[Level]) -> list[Level]:
    """Level groups that reach into the critical places or lie across the line of the top cut."""
    if not tournament.swiss_is_over:
        return []
    rules = tournament.rules
    # Once the cut has begun, a withdrawal no longer moves its line.
    in_cut = set(tournament.cut[0].teams) if tournament.cut else set()
    critical, above, present_above = [], 0, 0
    for level in levels:
        present = sum(not row.record.team.withdrawn or row.record.team.id in in_cut for row in level)
        on_the_line = present_above < rules.top_cut < present_above + present
        # The knockout itself awards the places within the cut.
        in_critical_place = present_above >= rules.top_cut and above < rules.critical_places
        if (on_the_line or in_critical_place) and len(level) > 1:
            critical.append(level)
        above += len(level)
        present_above += present
    return critical


def _join_with_cut(tournament: TournamentState, levels: list[Level]) -> list[Level]:
    """Those who went further come first; the Swiss table orders those who went equally far."""
    progress = progress_in_cut(tournament.cut)
    reasons = [level[-1].ahead_by for level in levels]
    order = ["points", *tournament.rules.tie_breaks, "playoff", "score_made"]
    placed = sorted(
        (
            (-progress.get(row.record.team.id, 0), index, row)
            for index, level in enumerate(levels)
            for row in level
        ),
        key=itemgetter(0, 1),
    )
    for (depth, index, row), (next_depth, next_index, _) in pairwise(placed):
        between = [reason for reason in reasons[index:next_index] if reason]
        row.ahead_by = "cut" if depth != next_depth else min(between, key=order.index, default=None)
    placed[-1][2].ahead_by = None
    return [[row for _, _, row in equals] for _, equals in groupby(placed, key=itemgetter(0, 1))]
