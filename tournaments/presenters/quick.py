"""The list of the page without an account, as text to edit and as lines to check."""

import csv
import io
import re
from collections.abc import Sequence

from django.utils.translation import gettext

from tournaments.engine.actions.quick import LISTED_FIELDS
from tournaments.engine.tournament import Absence, Team
from tournaments.engine.wording.labels import BYE_NAMES, LABELS
from tournaments.presenters.standings import Context

_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_LEAST_RATING_AFTER_A_NAME = 100


def as_pasted(teams: Sequence[Team]) -> str:
    """Text that reads back as these teams: a table with headings, where plain lines would not."""
    fields = [name for name in LISTED_FIELDS if name == "rating" or any(getattr(t, name) for t in teams)]
    if fields == ["name", "rating"] and all(map(_fits_a_plain_line, teams)):
        return "\n".join(f"{team.name} {team.rating or ''}".strip() for team in teams)
    if not teams:
        return ""
    headings = [LABELS[name] for name in fields]
    if "members" in fields:
        headings[0] = "Team"
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(headings)
    writer.writerows([_cell(team, name) for name in fields] for team in teams)
    return text.getvalue()


def _fits_a_plain_line(team: Team) -> bool:
    is_read_as_rating = team.rating is None or team.rating >= _LEAST_RATING_AFTER_A_NAME
    return is_read_as_rating and bool(_PLAIN_NAME.fullmatch(team.name))


def _cell(team: Team, field: str) -> str:
    if field == "members":
        return " / ".join(team.members)
    return str(getattr(team, field) or "")


def listed_lines(teams: Sequence[Team]) -> list[Context]:
    """Each fact has its label, so that a number that was taken as part of a name stands out."""
    lines = []
    for team in teams:
        facts = [
            f"{gettext(LABELS[field])}: {_cell(team, field)}"
            for field in LISTED_FIELDS
            if field != "name" and getattr(team, field)
        ]
        lines.append(
            {
                "id": str(team.id),
                "name": team.name,
                "facts": " · ".join(facts),
                "withdrawn": team.withdrawn,
                "absences": [_absence_text(absence) for absence in team.absences],
            }
        )
    return lines


def _absence_text(absence: Absence) -> str:
    round_name = gettext("Round %(number)s") % {"number": absence.round}
    return f"{round_name}: {gettext(BYE_NAMES[absence.kind])}"
