"""What a file holds, shown before it is stored: a whole tournament, or a list line by line."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict

from django.utils.translation import gettext

from tournaments.engine.actions.merging import LISTED_FIELDS, Merge, team_size_after
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import Team, TournamentState
from tournaments.engine.wording.labels import LABELS
from tournaments.engine.wording.messages import Message
from tournaments.formats.roster import Roster
from tournaments.presenters.standings import standings_view
from tournaments.presenters.text import words

PREVIEWED_ROWS = 100
_FURTHER_COLUMNS = ("fide_id", "federation", "sex", "born")


class ListedLine(NamedTuple):
    team: Team  # as the list has it
    tag: str
    is_waiting: bool
    differences: list[str]
    further: list[str]


class ListPreview(TypedDict):
    lines: list[ListedLine]
    further_columns: list[str]
    has_members: bool
    more: int  # lines that are not shown
    new: int
    known: int
    updated: int
    meets_entries: bool  # Someone on the list is, or may be, entered already.
    team_size: int | None  # if the list changes it
    repeats: list[Message]


class TournamentPreview(TypedDict):
    state: TournamentState
    notes: Sequence[Message]
    words: Mapping[str, object]
    standings: Mapping[str, object]


def tournament_preview(state: TournamentState, notes: Sequence[Message]) -> TournamentPreview:
    return {
        "state": state,
        "notes": notes[:PREVIEWED_ROWS],
        "words": words(state),
        "standings": standings_view(state, rank_teams(state).rows[:PREVIEWED_ROWS]),
    }


def list_preview(state: TournamentState, roster: Roster, merge: Merge, waiting: Sequence[int]) -> ListPreview:
    shown = roster.teams[:PREVIEWED_ROWS]
    further = [name for name in _FURTHER_COLUMNS if _is_filled(name, shown)]
    asked = set(waiting)
    lines = []
    for team in shown:
        is_waiting = team.id in asked
        line = ListedLine(
            team=team,
            tag=gettext("needs an answer") if is_waiting else _tag(team, merge),
            is_waiting=is_waiting,
            differences=_differences(state, team, merge),
            further=[getattr(team, name) for name in further],
        )
        lines.append(line)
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


def merge_news(merge: Merge) -> str:
    sentences = [gettext("Added: %(count)s.") % {"count": len(merge.new)}]
    if merge.updated:
        sentences.append(gettext("Updated: %(count)s.") % {"count": len(merge.updated)})
    return " ".join(sentences)


def _is_filled(column: str, teams: Sequence[Team]) -> bool:
    return any(getattr(team, column) for team in teams)


def _tag(team: Team, merge: Merge) -> str:
    if team.id in merge.new:
        return ""
    if team.id not in merge.known:
        return gettext("not added")
    if merge.known[team.id] in merge.updated:
        return gettext("will be updated")
    return gettext("already entered")


def _differences(state: TournamentState, team: Team, merge: Merge) -> list[str]:
    if team.id not in merge.known:
        return []
    before = state.team[merge.known[team.id]]
    after = merge.updated.get(before.id, before)
    differences = []
    for name in LISTED_FIELDS:
        listed = _text(team, name)
        old = _text(before, name)
        new = _text(after, name)
        facts = {"field": gettext(LABELS[name]), "old": old or "–", "new": new}
        if new != old:
            differences.append("{field}: {old} → {new}".format(**facts))
        elif listed != old and (listed or name == "club"):
            differences.append(gettext("%(field)s stays %(old)s") % facts)
    return differences


def _text(team: Team, field: str) -> str:
    value = getattr(team, field)
    return ", ".join(value) if isinstance(value, tuple) else str(value or "")
