"""A guess at what the rows and columns of a grid mean."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from tournaments.formats.roster.cells import chess_title, inner_rating, is_nothing, rating_in, split_rating
from tournaments.formats.roster.grid import Grid, Row
from tournaments.formats.roster.headings import PERSON_ROLES, SEARCHED_ROWS, find_header, likely_role_of

_SAMPLED_ROWS = 500
_NOT_A_NAME = re.compile(r"[\W\d_]+|[^@\s]+@[^@\s]+\.\w+|https?:.*|\d[-\d/.]+[ T]\d.*")


class Layout(NamedTuple):
    header: int | None  # an index into the grid's rows; that row and those above it are not entries
    roles: tuple[str, ...]  # a key of ROLES for each column
    rating_in_name: bool = False  # "Alice 1850"


def guess_layout(grid: Grid) -> Layout:
    found = find_header(grid.rows)
    known = found is not None
    header = next((i for i in (found, _last_title(grid.rows), _unknown_header(grid)) if i is not None), None)
    body = grid.rows[0 if header is None else header + 1 :]
    columns = _columns(body, grid.width)
    if header is not None and known:
        roles = _by_headings([likely_role_of(grid.rows[header].cell(n)) for n in range(grid.width)], columns)
    else:
        roles = _by_content(columns)
    headings = [] if header is None else list(filter(None, grid.rows[header].cells))
    # In a table with headings a rating would have a column of its own, so "Club 1900" is a name.
    is_column = known and not headings[0].endswith(":")
    rated = len(headings) < 2 and _share_with_ratings(body, roles) > (0.4 if is_column else 0)
    return Layout(header, tuple(roles), rated)


def _columns(rows: Sequence[Row], width: int) -> list[list[str]]:
    return [[row.cell(column) for row in rows[:_SAMPLED_ROWS]] for column in range(width)]


def _is_text(cell: str) -> bool:
    return bool(cell) and not _NOT_A_NAME.fullmatch(cell[:200])


def _holds_text(column: list[str]) -> bool:
    return 2 * sum(map(_is_text, column)) > sum(map(bool, column))


def _holds_ratings(column: list[str]) -> bool:
    filled = [cell for cell in column if not is_nothing(cell)]
    ratings = [rating for rating in map(rating_in, filled) if rating and rating >= 100]
    return 3 * len(ratings) >= 2 * len(filled) > 0 and not _counts_up(ratings)


def _counts_up(numbers: list[int]) -> bool:
    return len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def _last_title(rows: Sequence[Row]) -> int | None:
    """Lines of one cell at the top that are a comment, end in a colon, or stand apart from a table."""
    last = None
    for index, (row, below) in enumerate(pairwise(rows[:SEARCHED_ROWS])):
        text, *others = filter(None, row.cells)
        if others:
            break
        table = rows[index + 1 : _SAMPLED_ROWS]
        stands_apart = below.line > row.line + 1 and all(len(each.cells) > 1 for each in table)
        is_marked = text.startswith("# ") or text.endswith((":", "："))
        if stands_apart or (is_marked and index == (0 if last is None else last + 1)):
            last = index
    return last


def _unknown_header(grid: Grid) -> int | None:
    """Headings in another language, or a title above a numbered list: they do not fit the rows below."""
    if len(grid.rows) < 2:
        return None
    first, *body = grid.rows[:_SAMPLED_ROWS]
    columns = _columns(body, grid.width)
    if (
        all(cell.isdecimal() for cell in columns[0])
        and columns[0][0] == "1"
        and not first.cells[0].isdecimal()
    ):
        return 0
    for cell, column in zip(first.cells, columns, strict=False):
        if cell.replace(" ", "").isalpha() and not is_nothing(cell) and _holds_ratings(column):
            return 0
    return None


def _by_content(columns: list[list[str]]) -> list[str]:
    roles = ["ignore"] * len(columns)
    texts = []
    for index, column in enumerate(columns):
        if any(column) and all(map(chess_title, filter(None, column))):
            roles[index] = "title"
        elif "rating" not in roles and sum(map(any, columns)) > 1 and _holds_ratings(column):
            roles[index] = "rating"
        elif _holds_text(column):
            texts.append(index)
    # Teams may be known by numbers alone.
    for index in texts[:1] or [index for index, column in enumerate(columns) if any(column)][:1]:
        roles[index] = "name"
    others = texts[1:]
    are_members = len(others) > 1 and "rating" not in roles
    for place, index in enumerate(others):
        filled = list(filter(None, columns[index]))
        if are_members and len(set(filled)) == len(filled):
            roles[index] = "member"
        elif not place:
            roles[index] = "club"
    # An empty column among the members is a position that nobody fills.
    members = [index for index, role in enumerate(roles) if role == "member"]
    for index in range(min(members, default=0), max(members, default=0)):
        if not any(columns[index]):
            roles[index] = "member"
    return roles


def _by_headings(roles: list[str], columns: list[list[str]]) -> list[str]:
    def recast(old: str, new: str) -> None:
        roles[:] = [new if role == old else role for role in roles]

    for index, role in enumerate(roles):
        if role in roles[:index] and role not in ("member", "last_name"):
            roles[index] = "member" if role == "name" and "team" in roles else "ignore"
    # "Nombre" beside "Apellidos" is a first name, and "Name" beside "Vorname" is a last name.
    if "first_name" in roles and "last_name" in roles:
        recast("name", "ignore")
    elif "first_name" in roles or "last_name" in roles:
        recast("name", "last_name" if "first_name" in roles else "first_name")
    if "team" in roles and _team_is_a_club(roles, columns):
        recast("team", "ignore" if "club" in roles else "club")
    if not {"team", *PERSON_ROLES} & set(roles):
        unused = [n for n, role in enumerate(roles) if role == "ignore" and _holds_text(columns[n])]
        if "members" in roles and not any(
            re.search("[,;/、\n]", cell) for cell in columns[roles.index("members")]
        ):
            recast("members", "name")
        elif unused:
            roles[unused[0]] = "name"
        elif "member" in roles or ("members" in roles and "club" in roles):
            recast("club", "team")
        else:
            recast("members", "name")
    return roles


def _team_is_a_club(roles: list[str], columns: list[list[str]]) -> bool:
    """After a person's name, "Team" says whom they play for, unless the rows read as line-ups."""
    team = roles.index("team")
    if not set(roles[:team]) & set(PERSON_ROLES):
        return False
    teams = columns[team]
    return "rating" in roles or not all(teams) or 2 * len(set(teams)) > len(teams)


def _share_with_ratings(body: Sequence[Row], roles: list[str]) -> float:
    if "rating" in roles or "name" not in roles or not body:
        return 0
    names = [row.cell(roles.index("name"))[:200] for row in body]
    stems = [stem for name in names if (stem := name.rstrip("0123456789０１２３４５６７８９")) != name]
    # "Team 99", "Team 100" and "Team 101" are numbered, not rated.
    numbered = len(stems) > 1 and 2 * len(set(stems)) <= len(stems)
    if numbered:
        return 0
    inner = [found.rating for found in map(inner_rating, names) if found]
    trailing = sum(bool(split_rating(name)[1]) for name in names)
    return (trailing + (0 if _counts_up(inner) else len(inner))) / len(names)
