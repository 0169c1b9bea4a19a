"""Find what a request names, which may have changed since its page was drawn."""

from tournaments.engine.checks.rounds import refuse_unknown
from tournaments.engine.tournament import Event, Fight, Round, RoundKey, Team
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.engine.wording.vocabulary import round_name


def find_team(event: Event, team: int) -> Team:
    refuse_unknown([team], event.team)
    return event.team[team]


def find_round(event: Event, key: RoundKey) -> Round:
    round_ = event.find_round(key)
    if round_ is None:
        raise Refusal(
            gettext_noop("%(round)s is not paired, or has been undone."), round=round_name(event, key)
        )
    return round_


def find_fight(round_: Round, a: int, b: int) -> Fight:
    for fight in round_.fights:
        if fight.a == a and fight.b == b:
            return fight
    raise Refusal(gettext_noop("This pairing has been changed. Reload the page."))


def with_fight(event: Event, key: RoundKey, changed: Fight) -> Event:
    round_ = find_round(event, key)
    fights = tuple([changed if fight.table == changed.table else fight for fight in round_.fights])
    return event.with_round(key, round_._replace(fights=fights))


def has_begun(fight: Fight) -> bool:
    return fight.result is not None or any(bout.calls for bout in fight.bouts)


def is_walkover(event: Event, fight: Fight) -> bool:
    """Forfeited by a team that has withdrawn."""
    return fight.forfeit and all(
        event.team[team].withdrawn for team in (fight.a, fight.b) if team != fight.winner
    )
