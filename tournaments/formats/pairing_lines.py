"""A round as lines that an organiser types: "Ana - Dee" for a fight, and a name alone for the bye.

Names may hold hyphens, so a line is split at every dash and "vs" in turn. The split that gives two known names
is the right one. If none does and the whole line is a name, it stands alone.
"""

import re

from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.text import clean_text
from tournaments.engine.tournament import Round, TournamentState
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.reading import on_line
from tournaments.formats.result_lines.names import Names

_BETWEEN = re.compile(r" ?[-–—] ?| vs?\.? ", re.IGNORECASE)


def write_pairing_lines(tournament: TournamentState, round_: Round) -> str:
    names = tournament.label
    fights = [f"{names[fight.a]} - {names[fight.b]}" for fight in round_.fights]
    byes = [names[bye.team] for bye in round_.byes if bye.kind == "pairing"]
    return "\n".join([*fights, *byes])


def find_typed(tournament: TournamentState, text: str) -> int:
    exact = _teams_by_label(tournament)
    if text in exact:
        return exact[text]
    typed = clean_text(text, 2 * MAX_NAME_LENGTH + 3)  # "name (club)"
    return Names(tournament.teams).find(typed).id


def read_pairing_lines(text: str, tournament: TournamentState) -> tuple[list[tuple[int, int]], list[int]]:
    """The fights, and those named alone."""
    names = Names(tournament.teams)
    exact = _teams_by_label(tournament)

    def find(typed: str) -> int:
        return exact[typed] if typed in exact else names.find(typed).id

    pairs = []
    alone = []
    for number, written in enumerate(text.splitlines(), 1):
        try:
            line = clean_text(written, 5 * MAX_NAME_LENGTH)
            if not line:
                continue
            sides = _two_sides(line, names)
            if sides is None:
                alone.append(find(line))
            else:
                a, b = sides
                pairs.append((find(a), find(b)))
        except Refusal as cause:
            raise on_line(number, cause) from None
    return pairs, alone


def _teams_by_label(tournament: TournamentState) -> dict[str, int]:
    return {label: team for team, label in tournament.label.items()}


def _two_sides(line: str, names: Names) -> tuple[str, str] | None:
    """None for a name alone."""
    splits = [(line[: gap.start()], line[gap.end() :]) for gap in _BETWEEN.finditer(line)]
    known = [split for split in splits if all(map(names.matching, split))]
    if len(known) > 1:
        raise Refusal(gettext_noop("The names can be told apart in more than one way."))
    if known:
        return known[0]
    if not splits or names.matching(line):
        return None
    return splits[0]  # Looking its names up will say which is wrong.
