"""The players' cells, joined into rounds.

A game stands in the file twice, once on each player's line. It is made when the first of the two is reached,
and the other's cell must agree on the opponent and fit the result. A cell with a result and no opponent is a
bye. The last round in which anybody has an opponent is the last that was paired.
"""

from decimal import Decimal

from tournaments.engine.rules import ZERO, ByeKind, Points, Side
from tournaments.engine.tournament import Bye, Fight, Result, Round
from tournaments.engine.wording.messages import Message, Refusal, first_few, gettext_noop
from tournaments.formats.reading import naming, on_line
from tournaments.formats.trf.players import Cell, Player

OUTCOMES = {
    **dict.fromkeys("1W+", "win"),
    **dict.fromkeys("=D", "draw"),
    **dict.fromkeys("0L-Z", "loss"),
    "": "pending",
}
_RESULTS: dict[tuple[str | None, str | None], Result | None] = {
    ("win", "loss"): "a",
    ("loss", "win"): "b",
    ("draw", "draw"): "draw",
    ("loss", "loss"): "neither",
    ("pending", "pending"): None,
    # An arbiter may give ½–0. `odd_results` then gives the loser a penalty.
    ("draw", "loss"): "draw",
    ("loss", "draw"): "draw",
}
BYE_KINDS: dict[str, ByeKind] = {
    "U": "pairing",
    **dict.fromkeys("F+1W", "full"),
    **dict.fromkeys("H=D", "half"),
    **dict.fromkeys("Z-0L", "zero"),
}


def paired_rounds(players: dict[int, Player]) -> int:
    last = 0
    for player in players.values():
        for number, cell in player.cells.items():
            if cell.opponent and number > last:
                last = number
    return last


def read_rounds(players: dict[int, Player], notes: list[Message]) -> list[Round]:
    count = paired_rounds(players)
    rounds = [_read_round(players, number) for number in range(1, count + 1)]
    _note_equal_colours(players, notes)
    unfinished: list[object] = [number for number in range(1, count) if rounds[number - 1].missing]
    if unfinished:
        template = gettext_noop(
            "Games without a result were read as lost by both players, in these earlier rounds: %(rounds)s."
        )
        notes.append(Message(template, rounds=first_few(unfinished)))
    return [*map(_with_unfinished_lost, rounds[:-1]), *rounds[-1:]]


def _note_equal_colours(players: dict[int, Player], notes: list[Message]) -> None:
    names = [player.team.name for player in players.values() if _shares_a_colour(player, players)]
    template = gettext_noop("These opponents have the same colour, so the higher seed kept it: %(names)s.")
    notes += naming(template, names)


def _shares_a_colour(player: Player, players: dict[int, Player]) -> bool:
    for number, cell in player.cells.items():
        if cell.colour and cell.colour == players[cell.opponent].cell(number).colour:
            return True
    return False


def _with_unfinished_lost(round_: Round) -> Round:
    fights = []
    for fight in round_.fights:
        if fight.result is None:
            fight = fight._replace(result="neither", forfeit=True)
        fights.append(fight)
    return round_._replace(fights=tuple(fights))


def _read_round(players: dict[int, Player], number: int) -> Round:
    fights = []
    byes = []
    seated = set()
    for start_number, player in players.items():
        cell = player.cell(number)
        if cell.opponent and start_number not in seated:
            try:
                fights.append(_fight(players, player, number))
            except Refusal as cause:
                raise on_line(player.line, cause) from None
            seated.add(cell.opponent)
        elif cell.result and not cell.opponent:
            byes.append(Bye(start_number, BYE_KINDS[cell.result]))
    return Round(tuple(fights), tuple(byes))


def _fight(players: dict[int, Player], player: Player, number: int) -> Fight:
    mine = player.cell(number)
    opponent = players.get(mine.opponent)
    if opponent is None or opponent is player:
        raise Refusal(
            gettext_noop("In round %(round)s the opponent is number %(number)s, which no other player has."),
            round=number,
            number=mine.opponent,
        )
    theirs = opponent.cell(number)
    facts = {"round": number, "name": opponent.team.name, "line": opponent.line}
    if theirs.opponent != player.team.id:
        template = gettext_noop("In round %(round)s the opponent is %(name)s, but line %(line)s disagrees.")
        raise Refusal(template, **facts)
    is_black = mine.colour == "B" if mine.colour else theirs.colour == "W"
    white, black = (theirs, mine) if is_black else (mine, theirs)
    outcomes = OUTCOMES.get(white.result), OUTCOMES.get(black.result)
    if outcomes not in _RESULTS:
        template = gettext_noop(
            "In round %(round)s the result does not fit that of %(name)s on line %(line)s."
        )
        raise Refusal(template, **facts)
    return _decided(white, black, _RESULTS[outcomes])


def _decided(white: Cell, black: Cell, result: Result | None) -> Fight:
    letters = {white.result, black.result}
    forfeit = result == "neither" or (result != "draw" and bool(letters & set("+-Z")))
    unrated = not forfeit and bool(letters & set("WDL"))
    return Fight(a=black.opponent, b=white.opponent, table=0, result=result, forfeit=forfeit, unrated=unrated)


def in_board_order(rounds: list[Round], seeds: list[int], points: Points) -> list[Round]:
    """The file has no board numbers. FIDE's order: the higher score, the sum of both, the higher seed."""
    seed = {team: index for index, team in enumerate(seeds)}
    score = dict.fromkeys(seeds, ZERO)

    def board(fight: Fight) -> tuple[Decimal, Decimal, int]:
        minus_a, minus_b = -score[fight.a], -score[fight.b]  # so that the higher score sorts first
        best, higher_seed = min((minus_a, seed[fight.a]), (minus_b, seed[fight.b]))
        return best, minus_a + minus_b, higher_seed

    ordered = []
    for round_ in rounds:
        in_order = sorted(round_.fights, key=board)
        fights = [fight._replace(table=table) for table, fight in enumerate(in_order, 1)]
        ordered.append(round_._replace(fights=tuple(fights)))
        for fight in fights:
            for team in (fight.a, fight.b):
                if team == fight.winner:
                    score[team] += points.win
                elif fight.result == "draw":
                    score[team] += points.draw
                else:
                    score[team] += points.loss
        for bye in round_.byes:
            score[bye.team] += points.for_bye(bye.kind)
    return ordered


def initial_side_of(players: dict[int, Player]) -> Side | None:
    """The top seed's colour in round 1. It alternates down the players who were paired."""
    cells = [player.cell(1) for player in players.values()]
    paired = [cell for cell in cells if cell.opponent or cell.result == "U"]
    for index, cell in enumerate(paired):
        if cell.colour:
            is_white = cell.colour == "W"
            is_like_top_seed = index % 2 == 0
            return "a" if is_white == is_like_top_seed else "b"
    return None
