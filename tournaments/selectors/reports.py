"""Results that competitors have reported, and that are not confirmed yet."""

import msgspec

from tournaments.engine.actions.results import Pair
from tournaments.engine.results import FightResult
from tournaments.models import Tournament

Reports = dict[int, FightResult]  # of one fight, by the team that reported


def reports_by_fight(tournament: Tournament) -> dict[Pair, Reports]:
    found: dict[Pair, Reports] = {}
    for row in tournament.reports.values("a", "b", "team", "fight_result"):
        reports = found.setdefault((row["a"], row["b"]), {})
        reports[row["team"]] = msgspec.convert(row["fight_result"], FightResult)
    return found


def report_count(tournament: Tournament) -> int:
    return tournament.reports.count()
