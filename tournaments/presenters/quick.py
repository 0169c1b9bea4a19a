"""The list of the page without an account, as text to edit and as lines to check."""

import csv
import io
import re
from collections.abc import Sequence
from typing import TypedDict

from django.utils.translation import gettext

from tournaments.engine.actions.quick import LISTED_FIELDS
from tournaments.engine.tournament import Absence, Team
from tournaments.engine.wording.labels import BYE_NAMES, LABELS

_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
_LEAST_RATING_AFTER_A_NAME = 100


class ListedLine(TypedDict):
    id: str
    name: str
    facts: str
    withdrawn: bool
    absences: list[str]


class ListAsRead(TypedDict, total=False):
    lines: list[ListedLine]
    has_results: bool  # There are results in the box for names.
    fault: str  # why there are no lines


def as_pasted(teams: Sequence[Team]) -> str:
    """Text that reads back as these teams: columns with headings, where plain lines would not."""
    if not teams:
        return ""
    fields = [field for field in LISTED_FIELDS if _needs_a_column(field, teams)]
    if fields == ["name", "rating"] and all(_fits_a_plain_line(team) for team in teams):
        return "\n".join(_plain_line(team) for team in teams)
    return _in_columns(teams, fields)


def _needs_a_column(field: str, teams: Sequence[Team]) -> bool:
    return field == "rating" or any(getattr(team, field) for team in teams)


def _plain_line(team: Team) -> str:
    return f"{team.name} {team.rating or ''}".strip()


def _in_columns(teams: Sequence[Team], fields: Sequence[str]) -> str:
    headings = [LABELS[field] for field in fields]
    if "members" in fields:
        headings[0] = "Team"
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(headings)
    for team in teams:
        writer.writerow([_cell(team, field) for field in fields])
    return text.getvalue()


def _fits_a_plain_line(team: Team) -> bool:
    is_read_as_rating = team.rating is None or team.rating >= _LEAST_RATING_AFTER_A_NAME
    return is_read_as_rating and bool(_PLAIN_NAME.fullmatch(team.name))


def _cell(team: Team, field: str) -> str:
    if field == "members":
        return " / ".join(team.members)
    return str(getattr(team, field) or "")


def listed_lines(teams: Sequence[Team]) -> list[ListedLine]:
    return [_listed_line(team) for team in teams]


def _listed_line(team: Team) -> ListedLine:
    return ListedLine(
        id=str(team.id),
        name=team.name,
        facts=_facts(team),
        withdrawn=team.withdrawn,
        absences=[_absence_text(absence) for absence in team.absences],
    )


def _facts(team: Team) -> str:
    """Each fact has its label, so that a number that was taken as part of a name stands out."""
    facts = []
    for field in LISTED_FIELDS:
        if field != "name" and getattr(team, field):
            label = gettext(LABELS[field])
            facts.append(f"{label}: {_cell(team, field)}")
    return " · ".join(facts)


def _absence_text(absence: Absence) -> str:
    round_name = gettext("Round %(number)s") % {"number": absence.round}
    return f"{round_name}: {gettext(BYE_NAMES[absence.kind])}"
