"""What a list would do to a tournament, line by line."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext

from tournaments.engine.actions.merging import LISTED_FIELDS, Merge, team_size_after
from tournaments.engine.tournament import Team, TournamentState
from tournaments.engine.wording.labels import LABELS
from tournaments.formats.roster import Roster

PREVIEWED_ROWS = 100
_FURTHER_COLUMNS = ("fide_id", "federation", "sex", "born")


class ListedLine(NamedTuple):
    team: Team  # as the list has it
    tag: str
    is_waiting: bool
    differences: list[str]
    further: list[str]


def list_preview(
    state: TournamentState, roster: Roster, merge: Merge, waiting: Sequence[int]
) -> dict[str, Any]:
    shown = roster.teams[:PREVIEWED_ROWS]
    further = [name for name in _FURTHER_COLUMNS if any(getattr(team, name) for team in shown)]
    asked = set(waiting)
    lines = [
        ListedLine(
            team,
            gettext("needs an answer") if team.id in asked else _tag(team, merge),
            team.id in asked,
            _differences(state, team, merge),
            [getattr(team, name) for name in further],
        )
        for team in shown
    ]
    team_size = team_size_after(state, merge)
    return {
        "lines": lines,
        "further_columns": [gettext(LABELS[name]) for name in further],
        "has_members": any(team.members for team in shown),
        "more": len(roster.teams) - len(shown),
        "new": len(merge.new.keys() - asked),
        "known": len(merge.known),
        "updated": len(merge.updated),
        "meets_entries": bool(merge.known) or any(pair.is_entered for pair, _ in merge.lookalikes),
        "team_size": team_size if team_size != state.rules.team_size else None,
        "repeats": [repeat.message for repeat in roster.repeats[:PREVIEWED_ROWS]],
    }


def _tag(team: Team, merge: Merge) -> str:
    if team.id in merge.new:
        return ""
    if team.id not in merge.known:
        return gettext("not added")
    return gettext("will be updated") if merge.known[team.id] in merge.updated else gettext("already entered")


def _differences(state: TournamentState, team: Team, merge: Merge) -> list[str]:
    if team.id not in merge.known:
        return []
    before = state.team[merge.known[team.id]]
    after = merge.updated.get(before.id, before)
    differences = []
    for name in LISTED_FIELDS:
        listed, old, new = (_text(getattr(each, name)) for each in (team, before, after))
        facts = {"field": gettext(LABELS[name]), "old": old or "–", "new": new}
        if new != old:
            differences.append("{field}: {old} → {new}".format(**facts))
        elif listed != old and (listed or name == "club"):
            differences.append(gettext("%(field)s stays %(old)s") % facts)
    return differences


def _text(value: object) -> str:
    return ", ".join(value) if isinstance(value, tuple) else str(value or "")
