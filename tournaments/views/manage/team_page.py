"""The organiser's page of one team."""

from difflib import SequenceMatcher

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.actions import entries
from tournaments.engine.actions.edits import new_findings
from tournaments.engine.actions.lookup import find_round
from tournaments.engine.actions.refreshing import untouched_draft
from tournaments.engine.scoring.bouts import individual_ranking
from tournaments.engine.text import searchable
from tournaments.engine.tournament import RoundKey, TournamentState
from tournaments.engine.wording.history import describe_changes
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.teams import TEAM_FORMS, TeamForm
from tournaments.models import Link
from tournaments.presenters.attendance import attendance_card
from tournaments.presenters.standings import signed
from tournaments.presenters.team import absences, where_now
from tournaments.presenters.text import say
from tournaments.views.manage.questions import Question
from tournaments.views.manage.sharing import shown_link
from tournaments.views.manage.visit import ManageVisit, Role, manage_view

_ONE_TAP_FORMS = ("withdraw", "reinstate", "play")
_ATTENDANCE_FORMS = (*_ONE_TAP_FORMS, "absence", "remove")
_LEAST_LIKENESS = 0.6  # of a corrected name to the old one


@manage_view(Role.ORGANISER)
def team_page(manage: ManageVisit, team: int) -> HttpResponse:
    request, state = manage.request, manage.state
    if team not in state.team:
        raise Http404
    subject, chosen = state.team[team], request.POST.get("form", "")
    forms = {
        name: form(request.POST if name == chosen else None, state, subject, name)
        for name, form in TEAM_FORMS.items()
    }
    if chosen in forms and (response := _carry_out(manage, chosen, forms[chosen])):
        return response

    forms["seed"].initial = {"seed": state.teams.index(subject) + 1}
    link = manage.tournament.links.filter(kind=Link.Kind.COMPETITOR, team=team, revoked=False).first()
    own_fights = [
        fight for _, round_ in manage.snapshot.public.all_rounds() for fight in round_.fights_of(team)
    ]
    kept_apart = [other for group in state.apart if team in group.teams for other in group.teams]
    context = {
        "tab": "teams",
        "team": subject,
        "forms": forms,
        "now": where_now(state, subject),
        "attendance": attendance_card(state, team),
        "attendance_errors": forms[chosen].non_field_errors() if chosen in _ONE_TAP_FORMS else (),
        "was_paired": bool(own_fights),
        "has_fought": bool(subject.members) and any(fight.bouts for fight in own_fights),
        "may_reorder": entries.may_reorder(state),
        "absences": absences(state, subject),
        "adjustments": [(each, signed(each.points)) for each in state.adjustments if each.team == team],
        "apart": [{"id": other, "name": state.label[other]} for other in kept_apart if other != team],
        "names": state.label.values(),
        "link": link and shown_link(manage, link),
    }
    return manage.render("manage/team.html", context, manage.form_status)


def _carry_out(manage: ManageVisit, chosen: str, form: TeamForm) -> HttpResponse | None:
    team, before = form.team.id, manage.state
    if chosen in _ATTENDANCE_FORMS:
        manage.relies_on(topics.team_topic(team), topics.fight_topic(team), topics.ROUNDS)
    elif chosen == "adjust":
        manage.relies_on(topics.team_topic(team), topics.ROUNDS)
    else:
        manage.relies_on(topics.team_topic(team))
    if form.is_valid() and "confirm" not in manage.request.POST:
        with refusals_shown_on(form):
            _ask_about_members(manage, form)
            _ask_about_pairing(manage, form)
            _ask_about_new_draw(manage, form)
    if not manage.submit(form):
        return None

    messages.success(manage.request, _news(before, manage.state, team))
    if "from_round" in manage.request.POST or chosen == "play":
        return redirect(manage.url())
    return redirect(manage.url("teams/") if chosen == "remove" else manage.request.path)


def _ask_about_pairing(manage: ManageVisit, form: TeamForm) -> None:
    """The checker's warnings, such as a rematch. That the team itself gives up an absence is what was asked."""
    state = manage.state
    if form.cleaned_data.get("opponent", "waits") == "waits" or not state.rounds or untouched_draft(state):
        return
    found = new_findings(state, form.apply(state), RoundKey("rounds", len(state.rounds)))
    own_absence = ("absence", (form.team.id,))
    warnings = [
        say(each.message) for each in found if each.is_warning and (each.kind, each.teams) != own_absence
    ]
    if warnings:
        button = gettext("Pair it this way all the same")
        raise Question(gettext("Check this pairing"), warnings, button, {"confirm": "1"})


def _ask_about_new_draw(manage: ManageVisit, form: TeamForm) -> None:
    """A published play-off or top cut follows the table until it has a result, but tables may be playing."""
    before = manage.state
    key = before.current
    if key is None or key.stage == "rounds":
        return
    after = form.apply(before)
    if after.current != key or find_round(after, key).teams != find_round(before, key).teams:
        lines = [say(line) for line in describe_changes(before, after)]
        title = gettext("This changes a draw that is already published")
        raise Question(title, lines, gettext("Draw it again"), {"confirm": "1"})


def _ask_about_members(manage: ManageVisit, form: TeamForm) -> None:
    """A name that is nothing like the one on its line is more likely a substitute than a correction."""
    team = form.team
    if "members" not in form.cleaned_data or form.cleaned_data["other_people"]:
        return
    renamed = form.apply(manage.state).team[team.id].member
    have_fought = {each.name for each in individual_ranking(manage.state) if each.team == team.id}
    lines = [
        f"{name} → {renamed[number]}"
        for number, name in team.member.items()
        if name in have_fought and number in renamed and not _are_alike(name, renamed[number])
    ]
    if lines:
        lines.append(gettext("A corrected name keeps its bouts. Another person starts with none."))
        answers = {
            "confirm": gettext("The same person"),
            form.add_prefix("other_people"): gettext("Another person"),
        }
        raise Question(gettext("Is this the same person?"), lines, "", other_answers=answers)


def _are_alike(one: str, other: str) -> bool:
    return SequenceMatcher(a=searchable(one), b=searchable(other)).ratio() >= _LEAST_LIKENESS


def _news(before: TournamentState, after: TournamentState, team: int) -> str:
    name = {"name": before.label[team]}
    if team not in after.team:
        return gettext("Removed: %(names)s.") % {"names": before.label[team]}
    if before.team[team].withdrawn != after.team[team].withdrawn:
        is_gone = after.team[team].withdrawn
        return (gettext("%(name)s withdrew.") if is_gone else gettext("%(name)s was reinstated.")) % name
    for (number, absentee), _ in after.absences().items() - before.absences().items():
        if absentee == team:
            return gettext("%(name)s sits out round %(number)s.") % {**name, "number": number}
    return gettext("Saved.")
