"""Which team a typed name means.

Each team is filed under its name, and under "name (club)", in three spellings: exact, without case, and
without accents and punctuation. A typed name is looked up in that order and the first hit counts, so "ana" and
"Ana" can be two teams. If there is none, it is tried again without a figure in brackets at its end.
"""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from tournaments.engine.checks.tournament import check_field
from tournaments.engine.limits import MAX_TEAMS
from tournaments.engine.text import clean_text, searchable
from tournaments.engine.tournament import Team
from tournaments.engine.wording.messages import Refusal, first_few, gettext_noop

# A rating or the points so far, as pairing sheets print them.
_FIGURE = re.compile(r" ?[(\[][\d.,½]{1,6}[)\]]$")
# Between words, but not between digits: "Team 1 1" is not "Team 11".
_JOINTS = re.compile(
    r"""
      (?<=\w) [-‐ .,'’]+ (?=[^\W\d])    # before a letter
    | (?<=[^\W\d]) [-‐ .]+ (?=\d)       # between a letter and a digit
    | \.$
    """,
    re.VERBOSE,
)
_LEAST_LIKENESS = 0.5  # one wrong letter in a name of two


def similar_teams(typed: str, teams: Iterable[Team]) -> list[Team]:
    """The few whose names this may be a misspelling of, the likeliest first."""
    by_spelling: dict[str, list[Team]] = {}
    for team in teams:
        by_spelling.setdefault(searchable(team.name), []).append(team)
    closest = get_close_matches(searchable(typed), by_spelling, cutoff=_LEAST_LIKENESS)
    similar = []
    for spelling in closest:
        similar += by_spelling[spelling]
    return similar


def _with_club(team: Team) -> str:
    return f"{team.name} ({team.club})" if team.club else team.name


def _spellings(name: str) -> tuple[str, str, str]:
    """From the exact to the loose."""
    return name, name.casefold(), _JOINTS.sub("", searchable(name))


class Names:
    def __init__(self, teams: Iterable[Team], retired_id: int = 0) -> None:
        self._last_id = retired_id
        self.teams: list[Team] = []
        self._by_spelling: dict[tuple[int, str], list[Team]] = {}
        for team in teams:
            self._enter(team)

    def _enter(self, team: Team) -> None:
        self.teams.append(team)
        self._last_id = max(self._last_id, team.id)
        for name in dict.fromkeys((team.name, _with_club(team))):
            for key in enumerate(_spellings(name)):
                self._by_spelling.setdefault(key, []).append(team)

    def matching(self, typed: str) -> list[Team]:
        for name in dict.fromkeys((typed, _FIGURE.sub("", typed))):
            for key in enumerate(_spellings(name)):
                if key in self._by_spelling:
                    return self._by_spelling[key]
        return []

    def find(self, typed: str) -> Team:
        teams = self.matching(typed)
        if not teams:
            raise Refusal(gettext_noop("“%(name)s” is not on the list."), name=typed)
        if len(teams) > 1:
            raise Refusal(
                gettext_noop("“%(name)s” could be more than one entry. Write one of these: %(names)s."),
                name=typed,
                names=first_few([_with_club(team) for team in teams]),
            )
        return teams[0]

    def learn(self, typed: str) -> None:
        if self.matching(typed):
            return
        name = _FIGURE.sub("", typed) or typed
        self._enter(Team(id=self._last_id + 1, name=clean_text(name)))
        if len(self.teams) > MAX_TEAMS:
            check_field(self.teams)
