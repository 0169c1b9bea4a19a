"""The list of teams, and check-in."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.actions import attendance, entries
from tournaments.engine.text import searchable
from tournaments.engine.tournament import Team
from tournaments.forms.rosters import AddTeamsForm
from tournaments.forms.rules import rounds_advice
from tournaments.presenters.team import about
from tournaments.services.registration import free_places, is_closed
from tournaments.services.tournaments import new_seed
from tournaments.views.manage import outbox
from tournaments.views.manage.questions import Question
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import paged, searched, whole_number
from tournaments.views.plumbing.htmx import is_htmx


def _listed(manage: ManageVisit) -> list[tuple[int, Team]]:
    wanted = searched(manage.request, manage.snapshot)
    return [
        (seed, team) for seed, team in enumerate(manage.state.teams, 1) if wanted is None or team.id in wanted
    ]


@manage_view(Role.ORGANISER)
def team_list(manage: ManageVisit) -> HttpResponse:
    manage.relies_on(topics.ROUNDS)
    form = AddTeamsForm(manage.posted, manage.state)
    if form.is_valid() and is_closed(manage.snapshot) and "confirm" not in manage.posted:
        lines = [gettext("The Swiss rounds are over, so a newcomer would not be paired.")]
        raise Question(gettext("Late entry"), lines, gettext("Go ahead all the same"), {"confirm": "1"})
    if manage.submit(form):
        added = form.cleaned_data["names"]
        messages.success(manage.request, gettext("Added: %(count)s.") % {"count": len(added)})
        late = len(added) == 1 and form.is_late
        return redirect(manage.url(f"teams/{max(manage.state.team)}/" if late else "teams/"))
    state = manage.state
    page = paged(manage.request, _listed(manage))
    starting = attendance.leave_out_absent(state) if not state.rounds else state
    present = starting.remaining
    context = {
        "tab": "teams",
        "form": form,
        "page": page,
        "lines": [
            {
                "id": str(team.id),
                "name": team.name,
                "about": about(team._replace(rating=None)),
                "withdrawn": team.withdrawn,
                "seed": str(seed),
                "up": str(seed - 1),
                "down": str(seed + 1),
                "rating": str(team.rating or ""),
            }
            for seed, team in page
        ],
        "present": present,
        "planned_rounds": starting.planned_rounds,
        "not_checked_in": state.remaining - present,
        "may_reorder": entries.may_reorder(state),
        "registrations": list(manage.tournament.registrations.all()[:200]),
        "free_places": free_places(manage.tournament, state),
        **rounds_advice(present, state.rules.rounds),
    }
    return manage.render("manage/teams.html", context, manage.form_status)


@manage_view(Role.ORGANISER, "POST")
def reorder(manage: ManageVisit) -> HttpResponse:
    manage.relies_on(topics.ENTRIES, topics.ROUNDS)
    order = manage.request.POST.get("order", "")
    team, seed = (whole_number(part) for part in order.partition(":")[::2])
    if team is not None and seed is not None:
        manage.change(lambda state: entries.move_team(state, team, seed))
    elif order == "shuffle":
        manage.change(lambda state: entries.shuffle_teams(state, new_seed()))
    elif order == "rating":
        manage.change(entries.seed_by_rating)
    return redirect(f"{manage.url('teams/')}?{manage.request.GET.urlencode()}")


def _ask_before_checking_out(manage: ManageVisit) -> HttpResponse | None:
    """Once play has begun, that withdraws. For one who was only just checked in, it merely takes that back."""
    state, team = manage.state, whole_number(manage.posted.get("gone"))
    if team not in state.team or "confirm" in manage.posted or state.team[team].withdrawn:
        return None
    if not any(team in round_.teams for _, round_ in manage.snapshot.public.all_rounds()):
        return None
    offer = outbox.Offer(gettext("Withdraw after this round"), {"confirm": "1"})
    return outbox.not_saved(gettext("Play has begun, so checking out withdraws them."), 409, offer=offer)


@manage_view(Role.ORGANISER)
def check_in(manage: ManageVisit) -> HttpResponse:
    if manage.posted is not None:
        team = whole_number(manage.posted.get("arrived") or manage.posted.get("gone"))
        if is_htmx(manage.request) and (question := _ask_before_checking_out(manage)):
            return question
        if team is not None:
            manage.change(lambda state: attendance.check_in(state, team, "arrived" in manage.posted))
        return (
            outbox.saved(notices=manage.notices)
            if is_htmx(manage.request)
            else redirect(manage.request.get_full_path())
        )

    state = manage.state
    arrived = {team for team in state.team if attendance.is_checked_in(state, team)}
    page = paged(
        manage.request, sorted((team for _, team in _listed(manage)), key=lambda team: searchable(team.name))
    )
    context = {
        "tab": "check-in",
        "page": page,
        "lines": [(team, team.id in arrived) for team in page],
        "arrived": len(arrived),
        "has_begun": state.published_rounds > 0,
    }
    return manage.render("manage/check_in.html", context)
