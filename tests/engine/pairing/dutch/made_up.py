"""Made-up chess tournaments: played out under `pair_dutch`, or paired by lot to reach unusual positions."""

import random
from dataclasses import replace
from decimal import Decimal

from tournaments.engine.pairing.dutch import pair_dutch
from tournaments.engine.pairing.field import Entrant
from tournaments.engine.rules import PRESETS, Points
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.tournament import Apart, Bye, Fight, Round, Team, TournamentState, VirtualPoints


def entered(players, rounds, **rules):
    teams = tuple(
        Team(number, f"Player {number}", rating=2700 - 1500 * number // players)
        for number in range(1, players + 1)
    )
    return TournamentState("Open", replace(PRESETS["fide"], rounds=rounds, **rules), teams)


def changed(tournament, team, **facts):
    return tournament.with_team(tournament.team[team]._replace(**facts))


def by_rating(draw, white, black):
    """A result, and whether it is a forfeit."""
    if draw.random() < 0.02:
        return draw.choice("ab"), True
    margin = draw.gauss(white.rating + 30 - black.rating, 280)
    if abs(margin) < 100:
        return "draw", False
    return "a" if margin > 0 else "b", False


def with_round(tournament, *games, byes=()):
    """A game is (White, Black, result), with True after it for a forfeit."""
    fights = tuple(Fight(a, b, table, *result) for table, (a, b, *result) in enumerate(games, 1))
    return replace(tournament, rounds=(*tournament.rounds, Round(fights, tuple(byes))))


def played_on(tournament, pairing, draw, result=by_rating):
    games = [(a, b, *result(draw, tournament.team[a], tournament.team[b])) for a, b in pairing.pairs]
    return with_round(tournament, *games, byes=[] if pairing.bye is None else [Bye(pairing.bye)])


def played_out(players, rounds, seed=0, result=by_rating):
    tournament, draw = entered(players, rounds), random.Random(seed)
    for _ in range(rounds):
        tournament = played_on(tournament, pair_dutch(tournament), draw, result)
    return tournament


def paired_by_lot(seed, most_players):
    """A position with more clashes of colours and floats than pairing by the rules lets arise."""
    draw = random.Random(seed)
    players = draw.randint(4, most_players)
    played = draw.randint(1, min(8, players // 2 + 1))
    points = draw.choice([PRESETS["fide"].points] * 3 + [Points(Decimal(3), Decimal(1), Decimal(0))])
    tournament = entered(
        players, played + draw.choice([1, 1, 3]), initial_side=draw.choice("ab"), points=points
    )
    results = draw.choice([["a", "b"], ["a", "b", "draw"], ["a", "b", *["draw"] * 10]])
    unplayed = draw.choice([0, 0.05, 0.2])
    for _ in range(played):
        tournament = _round_by_lot(tournament, draw, results, unplayed)
    if draw.random() < 0.2:
        tournament = replace(tournament, apart=(Apart(tuple(draw.sample(sorted(tournament.team), 3))),))
    if draw.random() < 0.2:
        group = tuple(range(1, players // 2 + 1))
        tournament = replace(
            tournament, virtual_points=(VirtualPoints(points.win, 1, draw.randint(1, 3), group),)
        )
    return tournament


def _round_by_lot(tournament, draw, results, unplayed):
    past = {team: Entrant.from_record(record) for team, record in TeamRecords(tournament).by_team.items()}

    def may_take(team, side):
        sides = past[team].sides + side
        return abs(sides.count("a") - sides.count("b")) <= 2 and not sides.endswith(3 * side)

    waiting = draw.sample(sorted(tournament.team), len(tournament.teams))
    games, byes = [], []
    while waiting:
        player = waiting.pop()
        fresh = [each for each in waiting if each not in past[player].opponents]
        boards = [board for each in fresh for board in ((player, each), (each, player))]
        boards = [(white, black) for white, black in boards if may_take(white, "a") and may_take(black, "b")]
        if not waiting:
            byes.append(Bye(player))
        elif not boards or draw.random() < unplayed:
            byes.append(Bye(player, draw.choice(["full", "half", "half", "zero"])))
        else:
            board = draw.choice(boards)
            waiting = [each for each in waiting if each not in board]
            forfeit = draw.random() < unplayed
            games.append((*board, draw.choice(["a", "b", "neither"] if forfeit else results), forfeit))
    return with_round(tournament, *games, byes=byes)
