"""What comes next in a tournament."""

from tournaments.engine.stages import STAGES, stage_of
from tournaments.engine.standings.levels import Standings
from tournaments.engine.tournament import Round, RoundKey


def next_key(standings: Standings) -> RoundKey | None:
    """The round that follows once the present one is closed, or None if the tournament then ends."""
    tournament = standings.records.tournament
    for stage in STAGES.values():
        if stage.is_due(standings):
            return RoundKey(stage.key, len(tournament.stage(stage.key)) + 1)
    return None


def is_final(standings: Standings) -> bool:
    return not standings.records.tournament.is_running and next_key(standings) is None


def build_round(standings: Standings, key: RoundKey, *, general_rules: bool = False) -> Round:
    stage, tournament = stage_of(key), standings.records.tournament
    round_ = stage.build_round(standings, general_rules=general_rules)
    return round_._replace(fights=tuple([stage.forfeited(tournament, fight) for fight in round_.fights]))
