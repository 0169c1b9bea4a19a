"""Pair the rounds of a tournament again, and compare."""

from collections.abc import Iterator
from dataclasses import replace

from tournaments.engine.next_round import build_round
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import Round, TournamentState, swiss_round
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop


def before_round(tournament: TournamentState, number: int) -> TournamentState:
    """The tournament with just those present who were paired in that round."""
    paired = set(tournament.rounds[number - 1].paired)
    earlier = tournament.after_round(number - 1)
    teams = [team._replace(withdrawn=team.id not in paired, absences=()) for team in earlier.teams]
    return replace(earlier, teams=tuple(teams))


def _pairings(tournament: TournamentState, round_: Round) -> list[str]:
    """Such as "3-7" and "5-bye". The order of the sides counts only where they are balanced."""
    pairings = []
    for fight in round_.fights:
        first, second = fight.pair if tournament.rules.sides else sorted(fight.pair)
        pairings.append(f"{first}-{second}")
    return pairings + [f"{bye.team}-bye" for bye in round_.byes if bye.kind == "pairing"]


def differences(tournament: TournamentState) -> Iterator[tuple[int, Message]]:
    for number, stored in enumerate(tournament.rounds, 1):
        try:
            due = build_round(rank_teams(before_round(tournament, number)), swiss_round(number))
        except Refusal as refusal:
            yield number, refusal.message
            continue
        found = dict.fromkeys(_pairings(tournament, stored))
        wanted = dict.fromkeys(_pairings(tournament, due))
        if found != wanted:
            difference = Message(
                gettext_noop("The file has %(found)s; the rules give %(wanted)s."),
                found=[pairing for pairing in found if pairing not in wanted],
                wanted=[pairing for pairing in wanted if pairing not in found],
            )
            yield number, difference
