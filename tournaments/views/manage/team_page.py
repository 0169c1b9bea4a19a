"""The organiser's page of one team."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from tournaments.engine import topics
from tournaments.engine.actions.refreshing import untouched_draft
from tournaments.engine.stages import stage_of
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.teams import TEAM_FORMS, TeamForm
from tournaments.presenters.asking import Question
from tournaments.presenters.team_questions import new_draw_question, pairing_question, same_person_question
from tournaments.presenters.team_record import team_news, team_record
from tournaments.selectors.sharing import personal_link_of
from tournaments.views.manage.sharing import shown_link
from tournaments.views.manage.visit import ManageVisit, Role, manage_view

_ONE_TAP_FORMS = ("withdraw", "reinstate", "play")
_ATTENDANCE_FORMS = (*_ONE_TAP_FORMS, "absence", "remove")


@manage_view(Role.ORGANISER)
def team_page(manage: ManageVisit, team: int) -> HttpResponse:
    # Kept, since a refused change may leave the visit with a newer state that lacks the team.
    snapshot = manage.snapshot
    state = snapshot.state
    if team not in state.team:
        raise Http404
    chosen = manage.request.POST.get("form", "")
    forms: dict[str, TeamForm] = {}
    for name, form_class in TEAM_FORMS.items():
        data = manage.posted if name == chosen else None
        forms[name] = form_class(data, state, state.team[team], name)
    if chosen in forms and _submit(manage, forms[chosen]):
        messages.success(manage.request, team_news(state, manage.state, team))
        return redirect(_next_page(manage, forms[chosen]))

    link = personal_link_of(manage.tournament, team)
    context = {
        "tab": "teams",
        "forms": forms,
        "attendance_errors": forms[chosen].non_field_errors() if chosen in _ONE_TAP_FORMS else (),
        "names": state.label.values(),
        "link": shown_link(manage, link) if link else None,
        **team_record(snapshot, state.team[team]),
    }
    return manage.render("manage/team.html", context, manage.form_status)


def _submit(manage: ManageVisit, form: TeamForm) -> bool:
    manage.relies_on(*_topics_of(form))
    if form.is_valid() and not manage.is_confirmed:
        with refusals_shown_on(form):
            question = _about_members(form) or _about_pairing(form) or _about_new_draw(form)
            if question:
                raise question
    return manage.submit(form)


def _topics_of(form: TeamForm) -> list[str]:
    team = form.team.id
    if form.prefix in _ATTENDANCE_FORMS:
        return [topics.team_topic(team), topics.fight_topic(team), topics.ROUNDS]
    if form.prefix == "adjust":
        return [topics.team_topic(team), topics.ROUNDS]
    return [topics.team_topic(team)]


def _next_page(manage: ManageVisit, form: TeamForm) -> str:
    if "from_round" in manage.posted or form.prefix == "play":
        return manage.reverse("home")
    if form.prefix == "remove":
        return manage.reverse("teams")
    return manage.reverse("team", form.team.id)


def _about_members(form: TeamForm) -> Question | None:
    if "members" not in form.cleaned_data or form.cleaned_data["other_people"]:
        return None
    state = form.state
    return same_person_question(state, form.apply(state), form.team.id, form.add_prefix("other_people"))


def _about_pairing(form: TeamForm) -> Question | None:
    state = form.state
    is_paired_by_hand = form.cleaned_data.get("opponent", "waits") != "waits"
    if not is_paired_by_hand or not state.rounds or untouched_draft(state):
        return None
    return pairing_question(state, form.apply(state), form.team.id)


def _about_new_draw(form: TeamForm) -> Question | None:
    state = form.state
    key = state.current
    if key is None or stage_of(key).counts_for_points:
        return None
    return new_draw_question(state, form.apply(state), key)
