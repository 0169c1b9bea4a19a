"""Pair the rounds of an event again, and compare."""

from collections.abc import Iterator
from dataclasses import replace

from tournaments.engine.stages.next_round import build_round
from tournaments.engine.standings.table import standings
from tournaments.engine.tournament import Event, Round, RoundKey
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop


def before_round(event: Event, number: int) -> Event:
    """The event with just those present who were paired in that round."""
    round_ = event.rounds[number - 1]
    paired = set(round_._replace(byes=tuple(bye for bye in round_.byes if bye.kind == "pairing")).teams)
    earlier = event.after_round(number - 1)
    return replace(
        earlier, teams=tuple(t._replace(withdrawn=t.id not in paired, absences=()) for t in earlier.teams)
    )


def _places(event: Event, round_: Round) -> list[str]:
    fights = [(f.a, f.b) if event.rules.sides else sorted((f.a, f.b)) for f in round_.fights]
    return [f"{a}-{b}" for a, b in fights] + [
        f"{bye.team}-bye" for bye in round_.byes if bye.kind == "pairing"
    ]


def differences(event: Event) -> Iterator[tuple[int, Message]]:
    for number, stored in enumerate(event.rounds, 1):
        try:
            due = build_round(standings(before_round(event, number)), RoundKey("rounds", number))
        except Refusal as refusal:
            yield number, refusal.message
            continue
        found, wanted = dict.fromkeys(_places(event, stored)), dict.fromkeys(_places(event, due))
        if found != wanted:
            yield (
                number,
                Message(
                    gettext_noop("The file has %(found)s; the rules give %(wanted)s."),
                    found=[place for place in found if place not in wanted],
                    wanted=[place for place in wanted if place not in found],
                ),
            )
