"""Who fights which bout, until the scorer says otherwise."""

from tournaments.engine.members import fighters_of
from tournaments.engine.scoring.bouts import Sheet, read_sheet
from tournaments.engine.stages import STAGES, stage_of
from tournaments.engine.tournament import VACANT, Bout, Fight, Fighter, Round, StageKey, Team, TournamentState


def team_fight_rounds(tournament: TournamentState) -> list[Round]:
    """Those in which whole teams fight, and not one representative each."""
    return [round_ for key, round_ in tournament.all_rounds() if not stage_of(key).fights_are_single_bouts]


def _last_lineup(tournament: TournamentState, team: Team) -> list[Fighter] | None:
    for round_ in reversed(team_fight_rounds(tournament)):
        for fight in round_.fights:
            if fight.bouts and team.id in (fight.a, fight.b):
                side = 0 if team.id == fight.a else 1
                return [bout.fighters[side] for bout in fight.bouts[: tournament.rules.team_size]]
    return None


def _listed_lineup(team: Team, size: int) -> list[Fighter]:
    if size == 1:
        return fighters_of(team)[:1]
    members = iter(fighters_of(team))
    listed = [Fighter(VACANT) if name == VACANT else next(members) for name in team.members[:size]]
    return listed + [Fighter()] * (size - len(listed))


def default_lineup(tournament: TournamentState, team: Team) -> list[Fighter]:
    """As last time. A position stays empty, and so is lost, only if no member is free to take it."""
    lineup = _last_lineup(tournament, team) or _listed_lineup(team, tournament.rules.team_size)
    available = fighters_of(team)
    free = [fighter for fighter in available if fighter not in lineup]
    if not team.member and tournament.rules.team_size > 1:
        return [Fighter() if fighter.name == VACANT else fighter for fighter in lineup]

    def successor(fighter: Fighter) -> Fighter:
        if fighter in available:
            return fighter
        if free:
            return free.pop(0)
        return fighter if fighter.name == VACANT else Fighter()

    return [successor(fighter) for fighter in lineup]


def sheet_of(tournament: TournamentState, stage: StageKey, fight: Fight) -> Sheet:
    """A fight without a sheet starts from each team's last line-up."""
    bouts = fight.bouts
    if not bouts and not STAGES[stage].fights_are_single_bouts:
        lineup_a = default_lineup(tournament, tournament.team[fight.a])
        lineup_b = default_lineup(tournament, tournament.team[fight.b])
        bouts = tuple(Bout().with_fighters(a, b) for a, b in zip(lineup_a, lineup_b, strict=True))
    return read_sheet(bouts, tournament.rules, stage)
