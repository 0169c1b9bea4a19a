"""Each sport's own words, and the names of rounds, tables and fights."""

from decimal import Decimal
from typing import NamedTuple

from tournaments.engine.rules import Vocabulary
from tournaments.engine.stages.bracket import bracket_depth
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Event, Fight, RoundKey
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


def cut_round_of(event: Event, fight: Fight) -> int | None:
    """The round of the top cut that holds this pairing, whatever result the fight has been given."""
    # A Swiss fight between the same two at the same table differs by its note.
    pairing = (fight.a, fight.b, fight.table, fight.note)
    for number, round_ in enumerate(event.cut, 1):
        if any((other.a, other.b, other.table, other.note) == pairing for other in round_.fights):
            return number
    return None


def is_for_third_place(event: Event, fight: Fight) -> bool:
    if fight.table != 2 or not event.cut:
        return False
    return cut_round_of(event, fight) == bracket_depth(event.cut)


def round_name(event: Event, key: RoundKey, fight: Fight | None = None) -> Message:
    """Give the fight when only one is meant: that for third place shares its round with the final."""
    if fight and is_for_third_place(event, fight):
        return Message(THIRD_PLACE)
    if key.stage == "playoffs":
        name = Message(WORDS[event.rules.words].playoff)
        return name if key.number == 1 else Message("%(name)s %(number)s", name=name, number=key.number)
    if key.stage == "cut" and event.cut:
        to_go = max(0, bracket_depth(event.cut) - key.number)
        if to_go < len(_LAST_CUT_ROUNDS):
            return Message(_LAST_CUT_ROUNDS[to_go])
        return Message(gettext_noop("Last %(number)s"), number=2 ** (to_go + 1))
    return Message(gettext_noop("Round %(number)s"), number=key.number)


def club_beside_label(event: Event, team: int) -> str:
    """Its club, unless the label of a namesake already holds it."""
    return event.team[team].club if event.label[team] == event.team[team].name else ""


def area_of(event: Event, table: int) -> int | None:
    """Tables are dealt to the areas in turn, counted from 1."""
    return (table - 1) % event.rules.areas + 1 if event.rules.areas else None


def area_name(event: Event, area: int) -> Message:
    return Message(WORDS[event.rules.words].area, letter=letter(area - 1))


def table_name(event: Event, table: int) -> Message:
    return Message(WORDS[event.rules.words].numbered_table, number=table)


def fight_name(event: Event, fight: Fight) -> Message:
    where = Message(THIRD_PLACE) if is_for_third_place(event, fight) else table_name(event, fight.table)
    return Message("%(table)s (%(a)s – %(b)s)", table=where, a=event.label[fight.a], b=event.label[fight.b])
