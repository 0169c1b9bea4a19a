"""Games that a file reports and the engine has no result for. Each becomes the nearest, with a note."""

from collections.abc import Iterator
from dataclasses import replace

from tournaments.engine.text import number_text
from tournaments.engine.tournament import Adjustment, Fight, TournamentState
from tournaments.engine.wording.messages import Message, first_few, gettext_noop
from tournaments.formats.trf.players import Player
from tournaments.formats.trf.rounds import OUTCOMES


def with_odd_results(
    tournament: TournamentState, players: dict[int, Player], notes: list[Message]
) -> TournamentState:
    """An arbiter may give ½–0, or 0–0 for a game that was played."""
    cost = tournament.rules.points.draw - tournament.rules.points.loss
    penalties = []
    both_lost: list[object] = []
    for number, fight in _games(tournament):
        letters = {team: players[team].cell(number).result for team in (fight.a, fight.b)}
        losers = [team for team, letter in letters.items() if OUTCOMES.get(letter) == "loss"]
        if fight.result == "draw" and losers:
            penalty = Adjustment(team=losers[0], points=-cost, reason=f"½–0 in round {number}", round=number)
            notes.append(_on_half_against_nothing(tournament, _game(tournament, number, fight), penalty))
            if penalty.points:
                penalties.append(penalty)
        elif set(letters.values()) <= {"0", "L"}:
            both_lost.append(_game(tournament, number, fight))
    if both_lost:
        template = gettext_noop(
            "These games ended 0–0, and were entered as forfeited by both players: %(games)s. "
            "Colours and tie-breaks count them as not played."
        )
        notes.append(Message(template, games=first_few(both_lost)))
    return replace(tournament, adjustments=(*tournament.adjustments, *penalties))


def _games(tournament: TournamentState) -> Iterator[tuple[int, Fight]]:
    for number, round_ in enumerate(tournament.rounds, 1):
        for fight in round_.fights:
            if fight.result in ("draw", "neither"):
                yield number, fight


def _game(tournament: TournamentState, number: int, fight: Fight) -> Message:
    return Message(
        gettext_noop("“%(white)s” – “%(black)s” in round %(round)s"),
        white=tournament.team[fight.a].name,
        black=tournament.team[fight.b].name,
        round=number,
    )


def _on_half_against_nothing(tournament: TournamentState, game: Message, penalty: Adjustment) -> Message:
    template = gettext_noop(
        "%(game)s is a draw for one player and a loss for the other (½–0), which cannot be stored. "
        "It was entered as a draw, with a penalty of %(points)s for “%(name)s”. The points are right, "
        "but that player’s record, Sonneborn-Berger and direct encounter count a draw, which may change the order."
    )
    return Message(
        template, game=game, points=number_text(-penalty.points), name=tournament.team[penalty.team].name
    )
