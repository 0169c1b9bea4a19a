"""Names typed into a box. It has no preview, so a doubt is a refusal, and the answer is typed too."""

import re
from collections.abc import Iterable

from tournaments.engine.lookalikes import lookalikes_among
from tournaments.engine.tournament import Team
from tournaments.engine.wording.messages import Message, gettext_noop
from tournaments.formats.decoding import lines_of
from tournaments.formats.reading import check_size
from tournaments.formats.roster.layout import guess_layout
from tournaments.formats.roster.sources import grid_from_text
from tournaments.formats.roster.teams import Mends, Roster, review_roster

CONFIRMATION = "(ok)"
_CONFIRMED = re.compile(r"[(（][oｏ][kｋ][)）]\s{0,20}$", re.IGNORECASE)


def read_pasted(text: str, entered: Iterable[Team] = ()) -> tuple[tuple[Team, ...], list[Message]]:
    """The teams, and what has to be settled before they are taken."""
    check_size(text)
    lines = lines_of(text)
    confirmed = {number for number, line in enumerate(lines, 1) if _CONFIRMED.search(line)}
    grid = grid_from_text("\n".join(_CONFIRMED.sub("", line) for line in lines))
    if confirmed and sum(bool(line.strip()) for line in lines) == 1:
        confirmed = {row.line for row in grid.rows}  # Names on one line are numbered by their places.
    roster = review_roster(grid, guess_layout(grid), Mends())
    return roster.teams, _questions(roster, entered, confirmed)


def _questions(roster: Roster, entered: Iterable[Team], confirmed: set[int]) -> list[Message]:
    questions = []
    for doubt in roster.doubts:
        if not doubt.may_stand:
            questions.append(doubt.message)
        elif doubt.line not in confirmed:
            template = gettext_noop(
                "%(doubt)s If it is right as it is, type %(mark)s at the end of line %(line)s."
            )
            questions.append(Message(template, doubt=doubt.message, mark=CONFIRMATION, line=doubt.line))
    for repeat in roster.repeats:
        template = gettext_noop(
            "%(name)s is on line %(first_line)s and again on line %(line)s. Remove one, or tell them apart."
        )
        questions.append(Message(template, **repeat._asdict()))
    for pair in lookalikes_among(roster.teams, entered):
        if pair.listed.id not in confirmed:
            template = gettext_noop(
                "%(doubt)s If they are the same, remove line %(line)s. If not, type %(mark)s at its end."
            )
            questions.append(Message(template, doubt=pair.message, mark=CONFIRMATION, line=pair.listed.id))
    return questions
