"""The form on which people enter a tournament themselves."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from tournaments.engine.tournament import Team
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.teams import EntryForm
from tournaments.models import Tournament
from tournaments.selectors.guests import registration_count
from tournaments.selectors.snapshots import snapshot
from tournaments.services import registration
from tournaments.views.plumbing.errors import problem
from tournaments.views.plumbing.throttle import REGISTRATION


def registration_page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = EntryForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if REGISTRATION.is_spent(request):
            return REGISTRATION.refusal(request)
        REGISTRATION.count(request)
        with refusals_shown_on(form):
            waiting_place = registration.register(tournament, Team(id=0, **form.cleaned_data))
            messages.success(request, _confirmation(waiting_place))
            return redirect(request.path)

    seen = snapshot(tournament)
    if registration.is_closed(seen):
        return problem(request, 409, gettext(registration.CLOSED), tournament.get_absolute_url())
    rules = seen.state.rules
    free = registration.free_places(tournament, seen.state) - registration_count(tournament)
    context = {
        "tournament": tournament,
        "form": form,
        "has_members": rules.team_size > 1 or rules.words == "kendo",
        "free": max(0, free),
    }
    return render(request, "site/register.html", context, status=422 if form.is_bound else 200)


def _confirmation(waiting_place: int) -> str:
    if not waiting_place:
        return gettext("You are registered. The organiser will confirm your place.")
    template = gettext("The tournament is full. You are number %(place)s on the waiting list.")
    return template % {"place": waiting_place}
