"""Ranking the teams: everyone starts level, and each stage in turn has its say."""

from tournaments.engine.stages import STAGES
from tournaments.engine.standings.levels import Ranking, Row, Standings, measure
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.tournament import TournamentState


def rank_teams(tournament: TournamentState) -> Standings:
    records = TeamRecords(tournament)
    everyone = [Row(record) for record in records.by_team.values() if record.ranked]
    ranking = Ranking(records, [everyone] if everyone else [])
    for stage in STAGES.values():
        stage.rank(ranking)

    rows: list[Row] = []
    for level in ranking.levels:
        rank = len(rows) + 1
        for row in level:
            row.rank = rank
        rows += level
    rows += _unranked_rows(records, rank=len(rows) + 1)
    return Standings(records, rows, ranking.swiss_order, ranking.critical_ties)


def _unranked_rows(records: TeamRecords, rank: int) -> list[Row]:
    """Those who never took part. Their rank is for programs and files that need a number."""
    rows = [Row(record, rank) for record in records.by_team.values() if not record.ranked]
    for key in records.tournament.rules.tie_breaks:
        measure(records, key, rows)
    return rows
