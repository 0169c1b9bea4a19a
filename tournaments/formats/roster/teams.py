"""A grid and its layout to teams."""

import re
from typing import NamedTuple

from tournaments.engine.event import Team
from tournaments.engine.limits import MAX_MEMBERS, MAX_TEAMS
from tournaments.engine.messages import Message, Refusal, gettext_noop
from tournaments.engine.text import clean_text, identity, searchable
from tournaments.engine.validation import check_field, clean_team
from tournaments.formats.reading import on_line
from tournaments.formats.roster import cells
from tournaments.formats.roster.grid import Grid, Row
from tournaments.formats.roster.headings import PERSON_ROLES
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


class Roster(NamedTuple):
    teams: tuple[Team, ...]  # in file order; an id is the line in the source
    repeats: tuple[Repeat, ...]


def read_roster(grid: Grid, layout: Layout) -> Roster:
    header, rows = _header_and_entries(grid, layout)
    columns = _Columns(header, layout)
    entries = _LineUps() if columns.has_row_per_member else _Entries()
    if rows and not {"team", "member", "members", *PERSON_ROLES} & set(layout.roles):
        raise Refusal(gettext_noop("No column holds the names. Choose one, or head it “Name”."))
    for row in rows:
        try:
            if team := columns.team(row):
                entries.add(team)
        except Refusal as cause:
            raise on_line(row.line, cause) from None
    if not entries.teams:
        raise Refusal(gettext_noop("The list has no names."))
    return Roster(tuple(entries.teams.values()), tuple(entries.repeats))


def _header_and_entries(grid: Grid, layout: Layout) -> tuple[Row, list[Row]]:
    """The entries are without the header's copies on later pages, and without a last line of totals."""
    start = 0 if layout.header is None else layout.header + 1
    header = grid.rows[start - 1] if 0 < start <= len(grid.rows) else Row(0, ())
    rows = [row for row in grid.rows[start:] if row.cells != header.cells]
    if rows and grid.width > 1 and _TOTALS.fullmatch(searchable(" ".join(rows[-1].cells).strip())):
        rows.pop()
    return header, rows


def _member_columns(header: Row, roles: tuple[str, ...]) -> list[int]:
    """In the order of their numbers, which is the order of fighting."""
    columns = [column for column, role in enumerate(roles) if role == "member"]
    matches = [re.fullmatch(r"(\D+)(\d\d?)", header.cell(column)) for column in columns]
    if len({match and match[1] for match in matches}) > 1:
        return columns
    numbers = [int(match[2]) if match else 0 for match in matches]
    return [column for _, column in sorted(zip(numbers, columns, strict=True))]


class _Columns:
    def __init__(self, header: Row, layout: Layout) -> None:
        roles = layout.roles
        self.rating_in_name = layout.rating_in_name
        self.used = [(column, role) for column, role in enumerate(roles) if role not in ("ignore", "member")]
        self.used += [(column, "member") for column in _member_columns(header, roles)]
        self.has_team = "team" in roles
        one_person = bool(set(PERSON_ROLES) & set(roles)) + roles.count("member") == 1
        self.has_row_per_member = self.has_team and one_person and "members" not in roles

    def team(self, row: Row) -> Team | None:
        """None for a row with nothing in the columns that are used. The name may be empty."""
        found: dict[str, list[str]] = {}
        for column, role in self.used:
            if cell := row.cell(column):
                found.setdefault(role, []).append(cell)
        if not found:
            return None

        def text(role: str) -> str:
            return clean_text(" ".join(found[role])) if role in found else ""

        def first(role: str) -> str:
            return found[role][0] if role in found else ""

        person = text("name") or clean_text(cells.full_name(text("first_name"), text("last_name")))
        listed = [name for cell in found.get("members", ()) for name in cells.split_members(cell)]
        members = [*filter(None, map(clean_text, [*found.get("member", ()), *listed]))]
        if self.has_team:
            name, members = text("team"), [person, *members] if person else members
        else:
            name = person or clean_text(" / ".join(members))
        name, rating = cells.split_rating(name) if self.rating_in_name else (name, None)
        return Team(
            id=row.line,
            name=name,
            club=text("club"),
            rating=next(filter(None, map(cells.read_rating, found.get("rating", ()))), rating),
            members=tuple(members),
            title=cells.chess_title(first("title")),
            fide_id=cells.read_fide_id(first("fide_id")) if "fide_id" in found else "",
            federation=text("federation"),
        )


class _Entries:
    """One row for each team."""

    def __init__(self) -> None:
        self.teams: dict[tuple[str, str], Team] = {}
        self.repeats: list[Repeat] = []

    def add(self, team: Team) -> None:
        if earlier := self.teams.get(identity(team.name, team.club)):
            self.repeats.append(Repeat(team.id, team.name, earlier.id))
        else:
            self._store(team)

    def _store(self, team: Team) -> None:
        self.teams[identity(team.name, team.club)] = clean_team(team)
        if len(self.teams) > MAX_TEAMS:
            check_field(list(self.teams.values()))


class _LineUps(_Entries):
    """One row for each member. A team's rating is the mean of its members'."""

    def __init__(self) -> None:
        super().__init__()
        self._name_above = ""
        self._clubs: dict[str, str] = {}
        self._lines: dict[tuple[int, str], int] = {}
        self._ratings: dict[int, list[int]] = {}

    def add(self, team: Team) -> None:
        # Merged cells leave the team's name and club on its first row only.
        name = self._name_above = team.name or self._name_above
        club = self._clubs[name.casefold()] = team.club or self._clubs.get(name.casefold(), "")
        whole = self.teams.get(identity(name, club)) or Team(team.id, name, club)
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
