"""Find what a request names, which may have changed since its page was drawn."""

from tournaments.engine.checks.rounds import refuse_unknown
from tournaments.engine.tournament import Fight, Round, RoundKey, Team, TournamentState
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.engine.wording.names import round_name


def find_team(tournament: TournamentState, team: int) -> Team:
    refuse_unknown([team], tournament.team)
    return tournament.team[team]


def find_round(tournament: TournamentState, key: RoundKey) -> Round:
    round_ = tournament.find_round(key)
    if round_ is None:
        raise Refusal(
            gettext_noop("%(round)s is not paired, or has been undone."), round=round_name(tournament, key)
        )
    return round_


def find_fight(round_: Round, a: int, b: int) -> Fight:
    for fight in round_.fights:
        if fight.a == a and fight.b == b:
            return fight
    raise Refusal(gettext_noop("This pairing has been changed. Reload the page."))


def with_fight(tournament: TournamentState, key: RoundKey, changed: Fight) -> TournamentState:
    round_ = find_round(tournament, key)
    fights = tuple([changed if fight.table == changed.table else fight for fight in round_.fights])
    return tournament.with_round(key, round_._replace(fights=fights))


def has_begun(fight: Fight) -> bool:
    return fight.result is not None or any(bout.calls for bout in fight.bouts)


def is_walkover(tournament: TournamentState, fight: Fight) -> bool:
    """Forfeited by a team that has withdrawn."""
    return fight.forfeit and all(
        tournament.team[team].withdrawn for team in (fight.a, fight.b) if team != fight.winner
    )
