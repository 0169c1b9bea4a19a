"""What an organiser is asked before a change to the entries. None means that there is nothing to ask."""

from difflib import SequenceMatcher

from django.utils.translation import gettext

from tournaments.engine.actions.edits import new_findings
from tournaments.engine.actions.lookup import find_round
from tournaments.engine.scoring.individuals import individual_ranking
from tournaments.engine.text import searchable
from tournaments.engine.tournament import RoundKey, TournamentState, swiss_round
from tournaments.engine.wording.history import describe_changes
from tournaments.models import Registration
from tournaments.presenters.asking import CONFIRM, CONFIRMED, Question
from tournaments.presenters.text import say

_LEAST_LIKENESS = 0.6  # of a corrected name to the old one


def late_entry_question() -> Question:
    lines = [gettext("The Swiss rounds are over, so a newcomer would not be paired.")]
    return Question(gettext("Late entry"), lines, gettext("Go ahead all the same"), CONFIRMED)


def decline_question(registration: Registration) -> Question:
    title = gettext("Decline the registration of %(name)s?") % {"name": registration.name}
    lines = [gettext("This cannot be undone: they would have to register again.")]
    return Question(title, lines, gettext("Decline"), CONFIRMED, danger=True)


def pairing_question(before: TournamentState, after: TournamentState, team: int) -> Question | None:
    """The checker's warnings, such as a rematch. That the team itself gives up an absence is what was asked."""
    warnings = []
    for finding in new_findings(before, after, swiss_round(len(before.rounds))):
        is_own_absence = finding.kind == "absence" and finding.teams == (team,)
        if finding.is_warning and not is_own_absence:
            warnings.append(say(finding.message))
    if not warnings:
        return None
    button = gettext("Pair it this way all the same")
    return Question(gettext("Check this pairing"), warnings, button, CONFIRMED)


def new_draw_question(before: TournamentState, after: TournamentState, key: RoundKey) -> Question | None:
    """A published play-off or top cut follows the standings until it has a result, but may be under way."""
    if after.current == key and find_round(after, key).teams == find_round(before, key).teams:
        return None
    lines = [say(line) for line in describe_changes(before, after)]
    title = gettext("This changes a draw that is already published")
    return Question(title, lines, gettext("Draw it again"), CONFIRMED)


def same_person_question(
    before: TournamentState, after: TournamentState, team: int, other_people_field: str
) -> Question | None:
    """A name that is nothing like the one on its line is more likely a substitute than a correction."""
    new_names = after.team[team].member
    have_fought = {member.name for member in individual_ranking(before) if member.team == team}
    lines = []
    for number, name in before.team[team].member.items():
        if name in have_fought and number in new_names and not _are_alike(name, new_names[number]):
            lines.append(f"{name} → {new_names[number]}")
    if not lines:
        return None
    lines.append(gettext("A corrected name keeps its bouts. Another person starts with none."))
    answers = {
        CONFIRM: gettext("The same person"),
        other_people_field: gettext("Another person"),
    }
    return Question(gettext("Is this the same person?"), lines, "", other_answers=answers)


def _are_alike(one: str, other: str) -> bool:
    return SequenceMatcher(a=searchable(one), b=searchable(other)).ratio() >= _LEAST_LIKENESS
