"""One row of a grid to a team, by what its columns mean.

Each field is read from the columns that have its role. A cell that cannot be read does not stop the list: it
becomes a `Doubt`. A doubt that "may stand" is only a question, and the row still gives a team. Any other has
to be mended first.

A list with no column for ratings may have them inside its names. A number at the end ("Ana 1850") is a rating.
One elsewhere ("1850 Ana", "Ana 1850 Leeds") is a rating if commas or brackets set it apart, or if most of the
list is rated. Otherwise it stays in the name, and the organiser is asked.
"""

import re
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.text import clean_text
from tournaments.engine.tournament import VACANT, Team
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop
from tournaments.formats.reading import on_line
from tournaments.formats.roster import cells, personal
from tournaments.formats.roster.grid import Row
from tournaments.formats.roster.headings import PERSON_ROLES
from tournaments.formats.roster.layout import Layout

T = TypeVar("T")
_POSSIBLE_RATING = re.compile(r"(?<=\W)[1-9]\d{2,3}\b")
_NUMBERED_HEADING = re.compile(r"(?P<word>\D+)(?P<number>\d\d?)")
_NAMING_ROLES = ("team", *PERSON_ROLES, "member", "members")  # The first that a list has names its rows.


class Doubt(NamedTuple):
    line: int
    column: int | None  # None: the row as a whole
    cause: Message
    may_stand: bool = False  # the row can be taken as it was read

    @property
    def message(self) -> Message:
        return on_line(self.line, self.cause).message


class Columns:
    """Reads rows, and collects in `doubts` each cell that it cannot be sure of."""

    def __init__(self, header: Row, rows: Sequence[Row], layout: Layout, plain_lines: frozenset[int]) -> None:
        self.doubts: list[Doubt] = []
        self._of = _columns_by_role(header, layout)
        self._used = list(chain.from_iterable(self._of.values()))
        self._has_person = any(role in self._of for role in PERSON_ROLES)
        people_in_a_row = self._has_person + len(self._of.get("member", ()))
        self.has_row_per_member = "team" in self._of and people_in_a_row == 1 and "members" not in self._of
        self.name_column = _name_column(self._of)

        self._rating_in_name = layout.rating_in_name
        self._plain_lines = frozenset() if self.has_row_per_member else plain_lines
        names = [row.cell(self.name_column or 0)[: 2 * MAX_NAME_LENGTH] for row in rows]
        self._most_are_rated = layout.rating_in_name and _most_hold_ratings(names)
        self._lines_hold_clubs = layout.rating_in_name and any(map(_has_club_after_rating, names))

        self._sex = personal.sex_reader(self._cells(rows, "sex"))
        self._born = personal.birth_date_reader(self._cells(rows, "born"))

    def filled_down(self, rows: Sequence[Row]) -> list[Row]:
        """Merged cells leave a team's name and club on its first row only."""
        name = self._of["team"][0]
        merged = [name, *self._of.get("club", ())]
        filled: list[Row] = []
        for row in rows:
            if filled and not row.cell(name):
                above = filled[-1]
                inherited = {column: row.cell(column) or above.cell(column) for column in merged}
                row = row.with_cells(inherited)
            filled.append(row)
        return filled

    def team(self, row: Row) -> Team | None:
        """None for a row with nothing in the columns that are used, and for one that must be mended first."""
        if not any(map(row.cell, self._used)):
            return None
        row = self._without_formula_errors(row)
        earlier = len(self.doubts)
        name, members = self._name_and_members(row)
        if not name and len(self.doubts) == earlier:
            self.doubts.append(Doubt(row.line, self.name_column, Message(gettext_noop("A name is missing."))))
        team = Team(
            id=row.line,
            name=name,
            club=self._text(row, "club"),
            rating=self._first(row, "rating", cells.read_rating),
            members=members,
            title=self._first(row, "title", cells.chess_title) or "",
            fide_id=self._first(row, "fide_id", cells.read_fide_id) or "",
            federation=self._first(row, "federation", cells.read_federation) or "",
            sex=self._first(row, "sex", self._sex, may_stand=True) or "",
            born=self._first(row, "born", self._born, may_stand=True) or "",
        )
        if not all(doubt.may_stand for doubt in self.doubts[earlier:]):
            return None
        if cells.is_no_entrant(name):
            template = gettext_noop("“%(name)s” does not look like a name. If it is none, leave it out.")
            self._ask(team, Message(template, name=name))
        is_plain_line = self._rating_in_name or row.line in self._plain_lines
        return self._with_rating_from_name(team) if is_plain_line else team

    def _without_formula_errors(self, row: Row) -> Row:
        """Ratings are left to their own reader, which takes #N/A for unrated and refuses the rest."""
        for column in self._used:
            cell = row.cell(column)
            if cells.is_formula_error(cell) and column not in self._of.get("rating", ()):
                cause = personal.not_understood(cell).message
                self.doubts.append(Doubt(row.line, column, cause, may_stand=True))
                row = row.with_cells({column: ""})
        return row

    def _cells(self, rows: Sequence[Row], role: str) -> list[str]:
        return [row.cell(column) for column in self._of.get(role, ()) for row in rows]

    def _values(self, row: Row, role: str, read: Callable[[str], T], may_stand: bool = False) -> list[T]:
        values = []
        for column in self._of.get(role, ()):
            try:
                values.append(read(row.cell(column)))
            except Refusal as refusal:
                self.doubts.append(Doubt(row.line, column, refusal.message, may_stand))
        return values

    def _first(self, row: Row, role: str, read: Callable[[str], T], may_stand: bool = False) -> T | None:
        if role not in self._of:
            return None
        return next(filter(None, self._values(row, role, read, may_stand)), None)

    def _text(self, row: Row, role: str) -> str:
        if role not in self._of:
            return ""
        return " ".join(filter(None, self._values(row, role, clean_text)))

    def _name_and_members(self, row: Row) -> tuple[str, tuple[str, ...]]:
        person = self._text(row, "name")
        if not person:
            first_name = self._text(row, "first_name")
            last_name = self._text(row, "last_name")
            person = cells.full_name(first_name, last_name).strip()
        positions = self._values(row, "member", clean_text)
        if "team" in self._of and (person or (self._has_person and positions)):
            positions.insert(0, person)
        for listed in self._values(row, "members", _listed_members):
            positions += listed
        members = cells.line_up(positions)
        if "team" in self._of:
            return self._text(row, "team"), members
        return person or " / ".join(member for member in members if member != VACANT), members

    def _with_rating_from_name(self, team: Team) -> Team:
        name, rating = cells.split_rating(team.name)
        if rating:
            if self._lines_hold_clubs and name.count(",") == 1:
                self._doubt_club(team, name, rating)
            return team._replace(name=name, rating=team.rating or rating)
        if team.rating:
            return team
        inner = cells.inner_rating(team.name)
        if inner is None:
            number = _POSSIBLE_RATING.search(team.name)
            if number:
                name = team.name[: number.start()].strip(" ~(")
                self._doubt_number(team, number.group(), mended=f"{name} {number.group()}")
            return team
        is_rating = inner.set_apart or self._most_are_rated
        has_two_clubs = inner.club and team.club
        if is_rating and not has_two_clubs:
            return team._replace(name=inner.name, rating=inner.rating, club=team.club or inner.club)
        if inner.club:
            mended = f"{inner.name}, {inner.rating}, {inner.club}"
        else:
            mended = f"{inner.name} {inner.rating}"
        self._doubt_number(team, str(inner.rating), mended)
        return team

    def _doubt_number(self, team: Team, number: str, mended: str) -> None:
        template = gettext_noop(
            "%(rating)s was read as part of the name “%(name)s”. For a rating, write “%(mended)s”."
        )
        self._ask(team, Message(template, rating=number, name=team.name, mended=mended))

    def _doubt_club(self, team: Team, name: str, rating: int) -> None:
        person, club = map(str.strip, name.split(","))
        template = gettext_noop(
            "%(club)s was read as part of the name “%(name)s”. For a club, write “%(mended)s”."
        )
        self._ask(team, Message(template, club=club, name=name, mended=f"{person}, {rating}, {club}"))

    def _ask(self, team: Team, question: Message) -> None:
        self.doubts.append(Doubt(team.id, self.name_column, question, may_stand=True))


def _columns_by_role(header: Row, layout: Layout) -> dict[str, list[int]]:
    columns_of: dict[str, list[int]] = {}
    for column, role in enumerate(layout.roles):
        if role != "ignore":
            columns_of.setdefault(role, []).append(column)
    if "member" in columns_of:
        columns_of["member"] = _in_fighting_order(header, columns_of["member"])
    return columns_of


def _name_column(columns_of: dict[str, list[int]]) -> int | None:
    for role in _NAMING_ROLES:
        if role in columns_of:
            return columns_of[role][0]
    return None


def _in_fighting_order(header: Row, columns: list[int]) -> list[int]:
    """By the numbers in their headings, if all have the same word and a number."""
    words = set()
    number_of = {}
    for column in columns:
        heading = _NUMBERED_HEADING.fullmatch(header.cell(column))
        if heading is None:
            return columns
        words.add(heading["word"])
        number_of[column] = int(heading["number"])
    if len(words) > 1:
        return columns
    return sorted(columns, key=lambda column: number_of[column])


def _has_club_after_rating(line: str) -> bool:
    """Not so "Dupont, Pierre, 1420, Lyon", which shows that a comma stands within this list's names."""
    inner = cells.inner_rating(line)
    return inner is not None and inner.set_apart and bool(inner.club) and "," not in inner.name


def _most_hold_ratings(names: Sequence[str]) -> bool:
    """Alone, "1860 München" may be a name. Among rated players it is one more of them."""
    rated = sum(cells.has_trailing_rating(name) or bool(cells.inner_rating(name)) for name in names)
    return rated > 1 and 2 * rated >= len(names)


def _listed_members(cell: str) -> list[str]:
    return [clean_text(name) for name in cells.split_members(cell)] if cell else []
