"""The list of teams, and check-in."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.actions import entries
from tournaments.engine.text import searchable
from tournaments.engine.tournament import Team, swiss_round
from tournaments.forms.buttons import CheckInForm, ReorderForm
from tournaments.forms.rosters import AddTeamsForm
from tournaments.presenters.asking import CONFIRMED
from tournaments.presenters.team_list import check_in_list, readiness, team_lines
from tournaments.presenters.team_questions import late_entry_question
from tournaments.selectors.registrations import first_registrations
from tournaments.services.registration import free_places, is_closed
from tournaments.views.manage import outbox
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import paged, searched
from tournaments.views.plumbing.htmx import is_htmx

_REGISTRATIONS_SHOWN = 200


@manage_view(Role.ORGANISER)
def team_list(manage: ManageVisit) -> HttpResponse:
    manage.relies_on(topics.ROUNDS)
    form = AddTeamsForm(manage.posted, manage.state)
    if form.is_valid() and is_closed(manage.snapshot) and not manage.is_confirmed:
        raise late_entry_question()
    if manage.submit(form):
        return _after_adding(manage, form)
    state = manage.state
    page = paged(manage.request, _found_with_seeds(manage))
    context = {
        "tab": "teams",
        "form": form,
        "page": page,
        "lines": team_lines(page, manage.reverse("teams")),
        "pair_url": manage.reverse("pair_round", swiss_round(1)),
        "may_reorder": entries.may_reorder(state),
        "registrations": first_registrations(manage.tournament, _REGISTRATIONS_SHOWN),
        "free_places": free_places(manage.tournament, state),
        **readiness(state),
    }
    return manage.render("manage/teams.html", context, manage.form_status)


def _after_adding(manage: ManageVisit, form: AddTeamsForm) -> HttpResponse:
    count = len(form.cleaned_data["names"])
    messages.success(manage.request, gettext("Added: %(count)s.") % {"count": count})
    if count == 1 and form.is_late:
        # A latecomer's own page offers a place in the running round.
        newest = max(manage.state.team)
        return redirect(manage.reverse("team", newest))
    return redirect(manage.reverse("teams"))


def _found_with_seeds(manage: ManageVisit) -> list[tuple[int, Team]]:
    wanted = searched(manage.request, manage.snapshot)
    seeded = enumerate(manage.state.teams, 1)
    return [(seed, team) for seed, team in seeded if wanted is None or team.id in wanted]


@manage_view(Role.ORGANISER, "POST")
def reorder(manage: ManageVisit) -> HttpResponse:
    manage.relies_on(topics.ENTRIES, topics.ROUNDS)
    action = ReorderForm(manage.posted).action()
    if action:
        manage.change(action)
    same_page = manage.request.GET.urlencode()
    return redirect(manage.reverse("teams") + f"?{same_page}")


@manage_view(Role.ORGANISER)
def check_in(manage: ManageVisit) -> HttpResponse:
    if manage.posted is not None:
        return _save_check_in(manage, CheckInForm(manage.posted))
    teams = [team for _, team in _found_with_seeds(manage)]
    teams.sort(key=lambda team: searchable(team.name))
    page = paged(manage.request, teams)
    context = {"tab": "check-in", "page": page, **check_in_list(manage.state, page)}
    return manage.render("manage/check_in.html", context)


def _save_check_in(manage: ManageVisit, form: CheckInForm) -> HttpResponse:
    from_outbox = is_htmx(manage.request)
    if from_outbox and not manage.is_confirmed and _would_withdraw(manage, form.cleaned_data["gone"]):
        offer = outbox.Offer(gettext("Withdraw after this round"), CONFIRMED)
        return outbox.not_saved(gettext("Play has begun, so checking out withdraws them."), 409, offer=offer)
    action = form.action()
    if action:
        manage.change(action)
    if from_outbox:
        return outbox.saved(notices=manage.notices)
    return redirect(manage.request.get_full_path())


def _would_withdraw(manage: ManageVisit, team: int | None) -> bool:
    """Checking out does, once the team has been paired. Before that it merely takes back the check-in."""
    if team not in manage.state.team or manage.state.team[team].withdrawn:
        return False
    return any(team in round_.teams for _, round_ in manage.snapshot.public.all_rounds())
