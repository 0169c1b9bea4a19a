"""Each sport's own words, and the names of rounds, tables and fights."""

from decimal import Decimal
from typing import NamedTuple

from tournaments.engine.rules import Vocabulary
from tournaments.engine.stages.bracket import bracket_depth
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Fight, RoundKey, TournamentState
from tournaments.engine.wording.messages import Message, gettext_noop


class Words(NamedTuple):
    team: str
    teams: str
    fights: str
    table: str
    numbered_table: str
    area: str
    side_a: str
    side_b: str
    playoff: str


WORDS: dict[Vocabulary, Words] = {
    "kendo": Words(
        gettext_noop("Team"),
        gettext_noop("Teams"),
        gettext_noop("Fights"),
        gettext_noop("Fight"),
        gettext_noop("Fight %(number)s"),
        gettext_noop("Shiaijo %(letter)s"),
        gettext_noop("Red"),
        gettext_noop("White"),
        gettext_noop("Daihyōsen"),
    ),
    "chess": Words(
        gettext_noop("Player"),
        gettext_noop("Players"),
        gettext_noop("Games"),
        gettext_noop("Board"),
        gettext_noop("Board %(number)s"),
        gettext_noop("Area %(letter)s"),
        gettext_noop("White"),
        gettext_noop("Black"),
        gettext_noop("Play-off"),
    ),
    "cards": Words(
        gettext_noop("Player"),
        gettext_noop("Players"),
        gettext_noop("Matches"),
        gettext_noop("Table"),
        gettext_noop("Table %(number)s"),
        gettext_noop("Area %(letter)s"),
        gettext_noop("Seat 1"),
        gettext_noop("Seat 2"),
        gettext_noop("Play-off"),
    ),
}

THIRD_PLACE = gettext_noop("Third place")
_LAST_CUT_ROUNDS = (gettext_noop("Final"), gettext_noop("Semi-finals"), gettext_noop("Quarter-finals"))


def letter(index: int) -> str:
    """A, B … Z, AA, AB …"""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def points_phrase(points: Decimal) -> Message:
    template = gettext_noop("%(number)s point") if points == 1 else gettext_noop("%(number)s points")
    return Message(template, number=number_text(points))


def cut_round_of(tournament: TournamentState, fight: Fight) -> int | None:
    """The round of the top cut that holds this pairing, whatever result the fight has been given."""
    # A Swiss fight between the same two at the same table differs by its note.
    pairing = (fight.a, fight.b, fight.table, fight.reason)
    for number, round_ in enumerate(tournament.cut, 1):
        if any((other.a, other.b, other.table, other.reason) == pairing for other in round_.fights):
            return number
    return None


def is_for_third_place(tournament: TournamentState, fight: Fight) -> bool:
    if fight.table != 2 or not tournament.cut:
        return False
    return cut_round_of(tournament, fight) == bracket_depth(tournament.cut)


def round_name(tournament: TournamentState, key: RoundKey, fight: Fight | None = None) -> Message:
    """Give the fight when only one is meant: that for third place shares its round with the final."""
    if fight and is_for_third_place(tournament, fight):
        return Message(THIRD_PLACE)
    if key.stage == "playoffs":
        name = Message(WORDS[tournament.rules.words].playoff)
        return name if key.number == 1 else Message("%(name)s %(number)s", name=name, number=key.number)
    if key.stage == "cut" and tournament.cut:
        to_go = max(0, bracket_depth(tournament.cut) - key.number)
        if to_go < len(_LAST_CUT_ROUNDS):
            return Message(_LAST_CUT_ROUNDS[to_go])
        return Message(gettext_noop("Last %(number)s"), number=2 ** (to_go + 1))
    return Message(gettext_noop("Round %(number)s"), number=key.number)


def club_beside_label(tournament: TournamentState, team: int) -> str:
    """Its club, unless the label of a namesake already holds it."""
    return tournament.team[team].club if tournament.label[team] == tournament.team[team].name else ""


def area_of(tournament: TournamentState, table: int) -> int | None:
    """Tables are dealt to the areas in turn, counted from 1."""
    return (table - 1) % tournament.rules.areas + 1 if tournament.rules.areas else None


def area_name(tournament: TournamentState, area: int) -> Message:
    return Message(WORDS[tournament.rules.words].area, letter=letter(area - 1))


def table_name(tournament: TournamentState, table: int) -> Message:
    return Message(WORDS[tournament.rules.words].numbered_table, number=table)


def fight_name(tournament: TournamentState, fight: Fight) -> Message:
    where = (
        Message(THIRD_PLACE) if is_for_third_place(tournament, fight) else table_name(tournament, fight.table)
    )
    return Message(
        "%(table)s (%(a)s – %(b)s)", table=where, a=tournament.label[fight.a], b=tournament.label[fight.b]
    )
