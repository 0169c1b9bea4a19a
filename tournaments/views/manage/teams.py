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
from tournaments.views.manage.visit import Desk, Role, at_desk
from tournaments.views.plumbing.common import paged, searched, whole_number
from tournaments.views.plumbing.htmx import is_htmx


def _listed(desk: Desk) -> list[tuple[int, Team]]:
    wanted = searched(desk.request, desk.snapshot)
    return [
        (seed, team) for seed, team in enumerate(desk.event.teams, 1) if wanted is None or team.id in wanted
    ]


@at_desk(Role.ORGANISER)
def team_list(desk: Desk) -> HttpResponse:
    desk.relies_on(topics.ROUNDS)
    form = AddTeamsForm(desk.posted, desk.event)
    if form.is_valid() and is_closed(desk.snapshot) and "confirm" not in desk.posted:
        lines = [gettext("The Swiss rounds are over, so a newcomer would not be paired.")]
        raise Question(gettext("Late entry"), lines, gettext("Go ahead all the same"), {"confirm": "1"})
    if desk.submit(form):
        added = form.cleaned_data["names"]
        messages.success(desk.request, gettext("Added: %(count)s.") % {"count": len(added)})
        late = len(added) == 1 and form.is_late
        return redirect(desk.url(f"teams/{max(desk.event.team)}/" if late else "teams/"))
    event = desk.event
    page = paged(desk.request, _listed(desk))
    starting = attendance.leave_out_absent(event) if not event.rounds else event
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
        "not_checked_in": event.remaining - present,
        "may_reorder": entries.may_reorder(event),
        "registrations": list(desk.tournament.registrations.all()[:200]),
        "free_places": free_places(desk.tournament, event),
        **rounds_advice(present, event.rules.rounds),
    }
    return desk.render("manage/teams.html", context, desk.form_status)


@at_desk(Role.ORGANISER, "POST")
def reorder(desk: Desk) -> HttpResponse:
    desk.relies_on(topics.ENTRIES, topics.ROUNDS)
    order = desk.request.POST.get("order", "")
    team, seed = (whole_number(part) for part in order.partition(":")[::2])
    if team is not None and seed is not None:
        desk.change(lambda event: entries.move_team(event, team, seed))
    elif order == "shuffle":
        desk.change(lambda event: entries.shuffle_teams(event, new_seed()))
    elif order == "rating":
        desk.change(entries.seed_by_rating)
    return redirect(f"{desk.url('teams/')}?{desk.request.GET.urlencode()}")


def _ask_before_checking_out(desk: Desk) -> HttpResponse | None:
    """Once play has begun, that withdraws. For one who was only just checked in, it merely takes that back."""
    event, team = desk.event, whole_number(desk.posted.get("gone"))
    if team not in event.team or "confirm" in desk.posted or event.team[team].withdrawn:
        return None
    if not any(team in round_.teams for _, round_ in desk.snapshot.public.all_rounds()):
        return None
    offer = outbox.Offer(gettext("Withdraw after this round"), {"confirm": "1"})
    return outbox.not_saved(gettext("Play has begun, so checking out withdraws them."), 409, offer=offer)


@at_desk(Role.ORGANISER)
def check_in(desk: Desk) -> HttpResponse:
    if desk.posted is not None:
        team = whole_number(desk.posted.get("arrived") or desk.posted.get("gone"))
        if is_htmx(desk.request) and (question := _ask_before_checking_out(desk)):
            return question
        if team is not None:
            desk.change(lambda event: attendance.check_in(event, team, "arrived" in desk.posted))
        return (
            outbox.saved(notices=desk.notices)
            if is_htmx(desk.request)
            else redirect(desk.request.get_full_path())
        )

    event = desk.event
    arrived = {team for team in event.team if attendance.is_checked_in(event, team)}
    page = paged(
        desk.request, sorted((team for _, team in _listed(desk)), key=lambda team: searchable(team.name))
    )
    context = {
        "tab": "check-in",
        "page": page,
        "lines": [(team, team.id in arrived) for team in page],
        "arrived": len(arrived),
        "has_begun": event.published_rounds > 0,
    }
    return desk.render("manage/check_in.html", context)
