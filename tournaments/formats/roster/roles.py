"""What each column is for.

Headings give most roles, and are then read together: "Name" beside "Vorname" is a last name, and "Team" after
a player's name is a club. If no heading names the entries, the first unused column of text does.

Without headings the content decides. A column of chess titles and the first column of ratings are known by
their values. The first column of text is the name, and the second the club. But in an unrated list with three
or more columns of text, those after the first in which no value repeats are a team's members.
"""

import re

from tournaments.formats.roster.cells import chess_title, is_nothing, rating_in
from tournaments.formats.roster.headings import PERSON_ROLES

Column = list[str]  # its cells, from the top

_NOT_A_NAME = re.compile(
    r"""
      [\W\d_]+                      # no letters
    | [^@\s]+ @ [^@\s]+ \. \w+      # an email address
    | https?: .*
    | \d [-\d/.]+ [ T] \d .*        # a date and a time
    """,
    re.VERBOSE,
)
_BETWEEN_MEMBERS = re.compile("[,;/、\n]")


def roles_by_content(columns: list[Column]) -> list[str]:
    roles = ["ignore"] * len(columns)
    filled = [index for index, column in enumerate(columns) if any(column)]
    texts = []
    for index in filled:
        column = columns[index]
        if all(chess_title(cell) for cell in column if cell):
            roles[index] = "title"
        elif "rating" not in roles and len(filled) > 1 and holds_ratings(column):
            roles[index] = "rating"
        elif _holds_text(column):
            texts.append(index)
    if not filled:
        return roles

    name, *other_texts = texts or filled[:1]  # Teams may be known by numbers alone.
    roles[name] = "name"
    are_members = len(other_texts) > 1 and "rating" not in roles
    for index in other_texts:
        if are_members and not _has_repeats(columns[index]):
            roles[index] = "member"
        elif index == other_texts[0]:
            roles[index] = "club"

    # An empty column among the members is a position that nobody fills.
    members = [index for index, role in enumerate(roles) if role == "member"]
    for index in range(min(members, default=0), max(members, default=0)):
        if index not in filled:
            roles[index] = "member"
    return roles


def roles_by_headings(headed_roles: list[str], columns: list[Column]) -> list[str]:
    """`headed_roles` are what each heading means by itself."""
    roles = _without_doubles(headed_roles)
    # "Nombre" beside "Apellidos" is a first name, and "Name" beside "Vorname" is a last name.
    if "first_name" in roles and "last_name" in roles:
        roles = _recast(roles, "name", "ignore")
    elif "first_name" in roles:
        roles = _recast(roles, "name", "last_name")
    elif "last_name" in roles:
        roles = _recast(roles, "name", "first_name")
    if "team" in roles and _team_is_a_club(roles, columns):
        roles = _recast(roles, "team", "ignore" if "club" in roles else "club")
    if {"team", *PERSON_ROLES}.isdisjoint(roles):
        roles = _with_a_name(roles, columns)
    return roles


def _recast(roles: list[str], old: str, new: str) -> list[str]:
    return [new if role == old else role for role in roles]


def _without_doubles(headed_roles: list[str]) -> list[str]:
    """Only members and last names take several columns. In a list of teams, a further name is a member."""
    roles: list[str] = []
    for role in headed_roles:
        if role not in roles or role in ("member", "last_name"):
            roles.append(role)
        elif role == "name" and "team" in headed_roles:
            roles.append("member")
        else:
            roles.append("ignore")
    return roles


def _team_is_a_club(roles: list[str], columns: list[Column]) -> bool:
    """After a person's name, "Team" says whom they play for, unless the rows read as line-ups."""
    team = roles.index("team")
    if set(PERSON_ROLES).isdisjoint(roles[:team]):
        return False
    teams = columns[team]
    most_differ = 2 * len(set(teams)) > len(teams)
    return "rating" in roles or not all(teams) or most_differ


def _with_a_name(roles: list[str], columns: list[Column]) -> list[str]:
    """For headings of which none names the entries."""
    if "members" in roles:
        members = columns[roles.index("members")]
        if not any(map(_BETWEEN_MEMBERS.search, members)):
            return _recast(roles, "members", "name")
    for index, role in enumerate(roles):
        if role == "ignore" and _holds_text(columns[index]):
            return [*roles[:index], "name", *roles[index + 1 :]]
    if "member" in roles or ("members" in roles and "club" in roles):
        return _recast(roles, "club", "team")
    return _recast(roles, "members", "name")


def _is_text(cell: str) -> bool:
    return bool(cell) and not _NOT_A_NAME.fullmatch(cell[:200])


def _holds_text(column: Column) -> bool:
    """More than half of its filled cells do."""
    return 2 * sum(map(_is_text, column)) > sum(map(bool, column))


def _has_repeats(column: Column) -> bool:
    filled = [cell for cell in column if cell]
    return len(set(filled)) < len(filled)


def holds_ratings(column: Column) -> bool:
    """At least two thirds of its filled cells do, and they are not just the rows' numbers."""
    filled = [cell for cell in column if not is_nothing(cell)]
    ratings = [rating for rating in map(rating_in, filled) if rating and rating >= 100]
    return bool(filled) and 3 * len(ratings) >= 2 * len(filled) and not counts_up(ratings)


def counts_up(numbers: list[int]) -> bool:
    if len(numbers) <= 2:
        return False
    first = numbers[0]
    return numbers == list(range(first, first + len(numbers)))
