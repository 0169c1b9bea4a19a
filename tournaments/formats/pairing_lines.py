"""A round as lines that an organiser types: "Ana - Dee" for a fight, and a name alone for the bye."""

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
    return "\n".join([*fights, *(names[bye.team] for bye in round_.byes if bye.kind == "pairing")])


def find_typed(tournament: TournamentState, text: str) -> int:
    exact = {name: team for team, name in tournament.label.items()}
    return (
        exact[text]
        if text in exact
        else Names(tournament.teams).find(clean_text(text, 2 * MAX_NAME_LENGTH + 3)).id
    )


def read_pairing_lines(text: str, tournament: TournamentState) -> tuple[list[tuple[int, int]], list[int]]:
    """The fights, and those named alone."""
    names = Names(tournament.teams)
    exact = {name: team for team, name in tournament.label.items()}

    def find(typed: str) -> int:
        return exact[typed] if typed in exact else names.find(typed).id

    pairs, alone = [], []
    for number, written in enumerate(text.splitlines(), 1):
        try:
            if line := clean_text(written, 5 * MAX_NAME_LENGTH):
                # Names may hold hyphens, so the split that gives two known names is the right one.
                splits = [(line[: gap.start()], line[gap.end() :]) for gap in _BETWEEN.finditer(line)]
                known = [split for split in splits if all(map(names.matching, split))]
                if len(known) > 1:
                    raise Refusal(gettext_noop("The names can be told apart in more than one way."))
                if not known and (not splits or names.matching(line)):
                    alone.append(find(line))
                else:
                    a, b = (known or splits)[0]
                    pairs.append((find(a), find(b)))
        except Refusal as cause:
            raise on_line(number, cause) from None
    return pairs, alone
