"""Pairing the rounds of a finished event again."""

from dataclasses import replace

from tournaments.engine.dutch import pair_dutch
from tournaments.formats.trf import read_trf


def read(path):
    return read_trf(path.read_bytes()).event


def before_round(event, number):
    """The event when that round was to be paired. Whoever has no part in the round stays away."""
    earlier = event.after_round(number - 1)
    named = set(event.rounds[number - 1].teams)
    return replace(
        earlier, teams=tuple(team._replace(withdrawn=team.id not in named) for team in earlier.teams)
    )


def differing_rounds(event):
    """The rounds whose pairs, colours or bye are not those of `pair_dutch`."""
    differing = []
    for number, round_ in enumerate(event.rounds, 1):
        pairs, bye = pair_dutch(before_round(event, number))
        its_bye = next((each.team for each in round_.byes if each.kind == "pairing"), None)
        if (set(pairs), bye) != ({(fight.a, fight.b) for fight in round_.fights}, its_bye):
            differing.append(number)
    return differing
