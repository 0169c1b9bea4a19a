"""A grid and its layout to teams.

The rows below the header are read in order, each with the organiser's mends laid over it. A name and club
that come a second time are a `Repeat`, and are left out. A list with a team column and one person to a row is
read as line-ups: each row adds a member to its team, and a row without a team's name belongs to the one above.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tournaments.engine.checks.tournament import check_field, clean_team
from tournaments.engine.limits import MAX_MEMBERS, MAX_TEAMS
from tournaments.engine.text import identity, searchable
from tournaments.engine.tournament import Team
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop
from tournaments.formats.reading import on_line
from tournaments.formats.roster.columns import Columns, Doubt
from tournaments.formats.roster.grid import Grid, Row
from tournaments.formats.roster.layout import Layout

_TOTALS = re.compile(r"(grand )?(totals?|totaux|sum|summe|gesamt|average|count|合計|計)[\W\d]*")


class Repeat(NamedTuple):
    line: int
    name: str
    first_line: int

    @property
    def message(self) -> Message:
        template = gettext_noop("Line %(line)s was left out: %(name)s is already on line %(first_line)s.")
        return Message(template, **self._asdict())


class Mends(NamedTuple):
    """What the organiser has changed in a preview, by the lines of the source."""

    cells: Mapping[int, Mapping[int, str]] = {}
    left_out: frozenset[int] = frozenset()


class Roster(NamedTuple):
    teams: tuple[Team, ...]  # in file order; an id is the line in the source
    repeats: tuple[Repeat, ...]
    doubts: tuple[Doubt, ...]


def read_roster(grid: Grid, layout: Layout) -> Roster:
    """For a reader who cannot ask: the first row that has to be mended is refused."""
    roster = review_roster(grid, layout, Mends())
    for doubt in roster.doubts:
        if not doubt.may_stand:
            raise on_line(doubt.line, doubt.cause)
    return roster


def review_roster(grid: Grid, layout: Layout, mends: Mends) -> Roster:
    """A row that has to be mended gives a doubt in place of a team."""
    header, written = _header_and_entries(grid, layout)
    rows = [row.with_cells(mends.cells[row.line]) if row.line in mends.cells else row for row in written]
    columns = Columns(header, rows, layout, grid.plain_lines)
    if rows and columns.name_column is None:
        raise Refusal(gettext_noop("No column holds the names. Choose one, or head it “Name”."))
    entries = _Entries()
    if columns.has_row_per_member:
        entries, rows = _LineUps(), columns.filled_down(rows)
    for row in rows:
        if row.line in mends.left_out:
            continue
        try:
            team = columns.team(row)
            if team:
                entries.add(team)
        except Refusal as cause:
            columns.doubts.append(Doubt(row.line, None, cause.message))
        if len(entries.teams) > MAX_TEAMS:
            _refuse_too_many(row.line, list(entries.teams.values()))
    if not (entries.teams or columns.doubts or mends.left_out):
        raise Refusal(gettext_noop("The list has no names."))
    return Roster(tuple(entries.teams.values()), tuple(entries.repeats), tuple(columns.doubts))


def _refuse_too_many(line: int, teams: list[Team]) -> None:
    try:
        check_field(teams)
    except Refusal as cause:
        raise on_line(line, cause) from None


def _header_and_entries(grid: Grid, layout: Layout) -> tuple[Row, list[Row]]:
    """The entries are without the header's copies on later pages, and without a last line of totals."""
    start = 0 if layout.header is None else layout.header + 1
    header = grid.rows[start - 1] if 0 < start <= len(grid.rows) else Row(0, ())
    rows = [row for row in grid.rows[start:] if row.cells != header.cells]
    if rows and grid.width > 1 and _TOTALS.fullmatch(searchable(" ".join(rows[-1].cells).strip())):
        rows.pop()
    return header, rows


class _Entries:
    """One row for each team."""

    def __init__(self) -> None:
        self.teams: dict[tuple[str, str], Team] = {}
        self.repeats: list[Repeat] = []

    def add(self, team: Team) -> None:
        earlier = self.teams.get(identity(team.name, team.club))
        if earlier:
            self.repeats.append(Repeat(team.id, team.name, earlier.id))
        else:
            self._store(team)

    def _store(self, team: Team) -> None:
        self.teams[identity(team.name, team.club)] = clean_team(team)


class _LineUps(_Entries):
    """One row for each member. A team's rating is the mean of its members'."""

    def __init__(self) -> None:
        super().__init__()
        self._clubs: dict[str, str] = {}
        self._lines: dict[tuple[int, str], int] = {}
        self._ratings: dict[int, list[int]] = {}

    def add(self, team: Team) -> None:
        name = team.name
        club = team.club or self._clubs.get(name.casefold(), "")
        self._clubs[name.casefold()] = club
        whole = self.teams.get(identity(name, club)) or Team(id=team.id, name=name, club=club)
        for member in team.members:
            first_line = self._lines.setdefault((whole.id, member.casefold()), team.id)
            if first_line != team.id:
                self.repeats.append(Repeat(team.id, member, first_line))
                return
        ratings = self._ratings.setdefault(whole.id, [])
        if team.rating and len(ratings) <= MAX_MEMBERS:
            ratings.append(team.rating)
        rating = round(sum(ratings) / len(ratings)) if ratings else None
        self._store(whole._replace(members=whole.members + team.members, rating=rating))
