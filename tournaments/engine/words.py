"""Each sport's own words, and the names of rounds, tables and fights."""

from decimal import Decimal
from typing import NamedTuple

from tournaments.engine.event import Event, Fight, RoundKey
from tournaments.engine.knockout import bracket_depth
from tournaments.engine.messages import Message, gettext_noop
from tournaments.engine.rules import Vocabulary
from tournaments.engine.text import number_text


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

_LAST_CUT_ROUNDS = (gettext_noop("Final"), gettext_noop("Semi-finals"), gettext_noop("Quarter-finals"))


def letter(index: int) -> str:
    """A, B … Z, AA, AB …"""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def points_phrase(points: Decimal) -> Message:
    template = gettext_noop("%(number)s point") if points == 1 else gettext_noop("%(number)s points")
    return Message(template, number=number_text(points))


def round_name(event: Event, key: RoundKey) -> Message:
    if key.stage == "playoffs":
        name = Message(WORDS[event.rules.words].playoff)
        return name if key.number == 1 else Message("%(name)s %(number)s", name=name, number=key.number)
    if key.stage == "cut" and event.cut:
        to_go = max(0, bracket_depth(event.cut) - key.number)
        if to_go < len(_LAST_CUT_ROUNDS):
            return Message(_LAST_CUT_ROUNDS[to_go])
        return Message(gettext_noop("Last %(number)s"), number=2 ** (to_go + 1))
    return Message(gettext_noop("Round %(number)s"), number=key.number)


def area_of(event: Event, table: int) -> int | None:
    """Tables are dealt to the areas in turn, counted from 1."""
    return (table - 1) % event.rules.areas + 1 if event.rules.areas else None


def area_name(event: Event, area: int) -> Message:
    return Message(WORDS[event.rules.words].area, letter=letter(area - 1))


def table_name(event: Event, table: int) -> Message:
    return Message(WORDS[event.rules.words].numbered_table, number=table)


def fight_name(event: Event, fight: Fight) -> Message:
    return Message(
        "%(table)s (%(a)s – %(b)s)",
        table=table_name(event, fight.table),
        a=event.team[fight.a].name,
        b=event.team[fight.b].name,
    )
