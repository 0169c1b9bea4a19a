"""Pair the rounds of an event again, and compare."""

from collections.abc import Iterator
from dataclasses import replace

from tournaments.engine.next_round import build_round
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import Round, TournamentState, swiss_round
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop


def before_round(tournament: TournamentState, number: int) -> TournamentState:
    """The event with just those present who were paired in that round."""
    round_ = tournament.rounds[number - 1]
    paired = set(round_._replace(byes=tuple(bye for bye in round_.byes if bye.kind == "pairing")).teams)
    earlier = tournament.after_round(number - 1)
    return replace(
        earlier, teams=tuple(t._replace(withdrawn=t.id not in paired, absences=()) for t in earlier.teams)
    )


def _places(tournament: TournamentState, round_: Round) -> list[str]:
    fights = [(f.a, f.b) if tournament.rules.sides else sorted((f.a, f.b)) for f in round_.fights]
    return [f"{a}-{b}" for a, b in fights] + [
        f"{bye.team}-bye" for bye in round_.byes if bye.kind == "pairing"
    ]


def differences(tournament: TournamentState) -> Iterator[tuple[int, Message]]:
    for number, stored in enumerate(tournament.rounds, 1):
        try:
            due = build_round(rank_teams(before_round(tournament, number)), swiss_round(number))
        except Refusal as refusal:
            yield number, refusal.message
            continue
        found, wanted = dict.fromkeys(_places(tournament, stored)), dict.fromkeys(_places(tournament, due))
        if found != wanted:
            yield (
                number,
                Message(
                    gettext_noop("The file has %(found)s; the rules give %(wanted)s."),
                    found=[place for place in found if place not in wanted],
                    wanted=[place for place in wanted if place not in found],
                ),
            )
