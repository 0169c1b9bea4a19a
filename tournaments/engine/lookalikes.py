"""Entries that may be one person written twice: with and without accents, or with and without a club.

Names and clubs are reduced to a loose form, without accents, punctuation, letter case or word order, and kept
in dictionaries by that form. Two entries look alike if their loose names are the same and they do not name
different clubs, or if one's whole name is what the other has before a comma.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tournaments.engine.text import identity, searchable
from tournaments.engine.tournament import Team
from tournaments.engine.wording.messages import Message, gettext_noop

_LEFT_UNSAID = str.maketrans("", "", "'’`´.")


class Lookalike(NamedTuple):
    listed: Team  # its id is its line in the list
    other: Team
    is_entered: bool  # whether `other` is in the tournament, or else on an earlier line

    @property
    def key(self) -> str:
        """Names the pair, so that an answer is never taken for that to another question."""
        where = "entry" if self.is_entered else "line"
        return f"{self.listed.id}_{where}_{self.other.id}"

    @property
    def message(self) -> Message:
        if self.is_entered:
            template = gettext_noop(
                "“%(name)s” on line %(line)s looks like “%(other)s”, who is already entered."
            )
        else:
            template = gettext_noop(
                "“%(name)s” on line %(line)s looks like “%(other)s” on line %(other_line)s."
            )
        return Message(
            template,
            name=_with_club(self.listed),
            line=self.listed.id,
            other=_with_club(self.other),
            other_line=self.other.id,
        )


class _Seen(NamedTuple):
    team: Team
    is_entered: bool


class Crowd:
    """Those entered and those listed so far. A look-up takes the same time however many there are."""

    def __init__(self, entered: Iterable[Team] = ()) -> None:
        self._by_name: dict[str, dict[str, _Seen]] = {}  # and then by club
        self._by_first_part: dict[str, _Seen] = {}
        for team in entered:
            self.add(team, is_entered=True)

    def add(self, team: Team, is_entered: bool = False) -> None:
        seen = _Seen(team, is_entered)
        by_club = self._by_name.setdefault(_loosely(team.name), {})
        by_club.setdefault(_loosely(team.club), seen)
        first_part = _before_comma(team.name)
        if first_part:
            self._by_first_part.setdefault(first_part, seen)

    def lookalike_of(self, team: Team) -> Lookalike | None:
        found = self._namesake(team) or self._namesake_but_for_a_comma(team)
        if found is None:
            return None
        return Lookalike(listed=team, other=found.team, is_entered=found.is_entered)

    def _namesake_but_for_a_comma(self, team: Team) -> _Seen | None:
        """Beside "Ben", the name "Ben, Leeds" may be Ben with his club."""
        first_part = _before_comma(team.name)
        if first_part and first_part in self._by_name:
            by_club = self._by_name[first_part]
            return next(iter(by_club.values()))
        return self._by_first_part.get(_loosely(team.name))

    def _namesake(self, team: Team) -> _Seen | None:
        """Namesakes of two different clubs are two people."""
        by_club = self._by_name.get(_loosely(team.name))
        if not by_club:
            return None
        found = by_club.get(_loosely(team.club)) or by_club.get("")
        if found is None and not team.club:
            found = next(iter(by_club.values()))
        return found


def lookalikes_among(listed: Iterable[Team], entered: Iterable[Team] = ()) -> Iterator[Lookalike]:
    """Without those who are entered under exactly that name and club, of whom there is no doubt."""
    known = {identity(team.name, team.club): team for team in entered}
    crowd = Crowd(known.values())
    for team in listed:
        if identity(team.name, team.club) in known:
            continue
        lookalike = crowd.lookalike_of(team)
        if lookalike:
            yield lookalike
        crowd.add(team)


@lru_cache(maxsize=1024)
def _loosely(name: str) -> str:
    """The same for "José García", "Jose Garcia" and "García, José"."""
    plain = searchable(name).translate(_LEFT_UNSAID)
    words = re.split(r"[\s,‐-]+", plain)
    # Other scripts may be written with or without a space, and keep the family name first.
    return " ".join(sorted(words)) if plain.isascii() else "".join(words)


def _before_comma(name: str) -> str:
    first_part, *rest = re.split("[,，、]", name)
    return _loosely(first_part) if rest else ""


def _with_club(team: Team) -> str:
    return f"{team.name} ({team.club})" if team.club else team.name
