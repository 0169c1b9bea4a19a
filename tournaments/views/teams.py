"""The list of teams, check-in, and the page of one team."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine.actions import attendance, entries
from tournaments.engine.actions.edits import waiting_teams
from tournaments.engine.event import Event, Team
from tournaments.engine.text import searchable
from tournaments.forms.rosters import AddTeamsForm
from tournaments.forms.rules import rounds_advice
from tournaments.forms.teams import TEAM_FORMS
from tournaments.models import Link
from tournaments.presenters.standings import signed
from tournaments.presenters.team import about, absences, where_now
from tournaments.services.registration import free_places
from tournaments.services.tournaments import new_seed
from tournaments.views.common import paged, searched, whole_number
from tournaments.views.desk import Desk, Role, at_desk
from tournaments.views.htmx import is_htmx
from tournaments.views.sharing import shown_link


def _listed(desk: Desk) -> list[tuple[int, Team]]:
    wanted = searched(desk.request, desk.snapshot)
    return [
        (seed, team) for seed, team in enumerate(desk.event.teams, 1) if wanted is None or team.id in wanted
    ]


@at_desk(Role.ORGANISER)
def team_list(desk: Desk) -> HttpResponse:
    form = AddTeamsForm(desk.posted, desk.event)
    if desk.submit(form):
        added = form.cleaned_data["names"]
        messages.success(desk.request, gettext("Added: %(count)s.") % {"count": len(added)})
        late = len(added) == 1 and form.is_late
        return redirect(desk.url(f"teams/{max(desk.event.team)}/" if late else "teams/"))
    event = desk.event
    page = paged(desk.request, _listed(desk))
    present = event.remaining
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
        "may_reorder": entries.may_reorder(event),
        "registrations": list(desk.tournament.registrations.all()[:200]),
        "free_places": free_places(desk.tournament, event),
        **rounds_advice(present, event.rules.rounds),
    }
    return desk.render("desk/teams.html", context, desk.form_status)


@at_desk(Role.ORGANISER, "POST")
def reorder(desk: Desk) -> HttpResponse:
    order = desk.request.POST.get("order", "")
    team, seed = (whole_number(part) for part in order.partition(":")[::2])
    if team is not None and seed is not None:
        desk.change(lambda event: entries.move_team(event, team, seed))
    elif order == "shuffle":
        desk.change(lambda event: entries.shuffle_teams(event, new_seed()))
    elif order == "rating":
        desk.change(entries.seed_by_rating)
    return redirect(f"{desk.url('teams/')}?{desk.request.GET.urlencode()}")


@at_desk(Role.ORGANISER)
def check_in(desk: Desk) -> HttpResponse:
    if desk.posted is not None:
        team = whole_number(desk.posted.get("arrived") or desk.posted.get("gone"))
        if team is not None:
            desk.change(lambda event: attendance.check_in(event, team, "arrived" in desk.posted))
        if not is_htmx(desk.request):
            return redirect(desk.request.get_full_path())
        if team is not None:
            return desk.render_part("desk/_arrival.html", {"team": desk.event.team[team]})
    teams = sorted((team for _, team in _listed(desk)), key=lambda team: searchable(team.name))
    arrived = sum(team.checked_in for team in desk.event.teams)
    return desk.render(
        "desk/check_in.html", {"tab": "check-in", "page": paged(desk.request, teams), "arrived": arrived}
    )


@at_desk(Role.ORGANISER)
def team_page(desk: Desk, team: int) -> HttpResponse:
    request, event = desk.request, desk.event
    if team not in event.team:
        raise Http404
    subject, chosen = event.team[team], request.POST.get("form")
    forms = {
        name: form(request.POST if name == chosen else None, event, subject, name)
        for name, form in TEAM_FORMS.items()
    }
    if chosen in forms and desk.submit(forms[chosen]):
        if "from_round" in request.POST:
            return redirect(desk.url())
        if chosen == "remove":
            messages.success(request, gettext("Removed: %(names)s.") % {"names": subject.name})
            return redirect(desk.url("teams/"))
        messages.success(request, gettext("Saved."))
        return redirect(request.path)

    names = event.label
    forms["seed"].initial = {"seed": event.teams.index(subject) + 1}
    link = desk.tournament.links.filter(kind=Link.Kind.COMPETITOR, team=team, revoked=False).first()
    context = {
        "tab": "teams",
        "team": subject,
        "typed": names[team],
        "forms": forms,
        "now": where_now(event, subject),
        "opponents": [names[other] for other in _possible_opponents(event, team)[:6]],
        "was_paired": any(team in round_.fighting for _, round_ in desk.snapshot.public.all_rounds()),
        "may_reorder": entries.may_reorder(event),
        "absences": absences(event, subject),
        "adjustments": [(each, signed(each.points)) for each in event.adjustments if each.team == team],
        "apart": [
            event.team[other]
            for group in event.apart
            if team in group.teams
            for other in group.teams
            if other != team
        ],
        "names": names.values(),
        "link": link and shown_link(desk, link),
    }
    return desk.render("desk/team.html", context, desk.form_status)


def _possible_opponents(event: Event, team: int) -> list[int]:
    """For a team without a fight in the running round: the others without one."""
    if not event.rounds or event.rounds[-1].state == "closed":
        return []
    waiting = waiting_teams(event, event.rounds[-1])
    return [other for other in waiting if other != team] if team in waiting else []
