"""Each sport's own words, and the names of its tables and areas."""

from decimal import Decimal
from typing import NamedTuple

from tournaments.engine.rules import Vocabulary
from tournaments.engine.text import number_text
from tournaments.engine.tournament import TournamentState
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


def letter(index: int) -> str:
    """A, B … Z, AA, AB …"""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def points_phrase(points: Decimal) -> Message:
    template = gettext_noop("%(number)s point") if points == 1 else gettext_noop("%(number)s points")
    return Message(template, number=number_text(points))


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
