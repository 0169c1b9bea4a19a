"""What the holder of a secret link can do."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from tournaments.engine.event import Team
from tournaments.engine.messages import Refusal
from tournaments.forms.accounts import SignUpForm
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.results import ResultForm
from tournaments.forms.teams import EntryForm
from tournaments.models import Link
from tournaments.presenters.entry import entry_line, entry_options
from tournaments.presenters.team import where_now
from tournaments.presenters.text import key_text, say
from tournaments.selectors.snapshots import snapshot
from tournaments.services import links, registration
from tournaments.services.reports import report_result, reports_by_fight
from tournaments.views.common import signed_in
from tournaments.views.desk import SESSION_LINKS, Desk, Role, at_desk
from tournaments.views.errors import problem
from tournaments.views.throttle import REGISTRATION, WRONG_TOKEN


@never_cache
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    if WRONG_TOKEN.is_spent(request):
        return WRONG_TOKEN.refusal(request)
    link = Link.objects.select_related("tournament").filter(token=token).first()
    if link is None:
        WRONG_TOKEN.count(request)
        raise Http404
    tournament = link.tournament
    if link.revoked or tournament.deleted_at:
        return problem(request, 410, gettext("This link no longer works. Ask the organiser for a new one."))
    if link.kind == Link.Kind.INVITATION:
        return _invitation(request, link)
    if link.kind == Link.Kind.REGISTRATION:
        return _registration(request, link)
    # The session takes the link's place, so that the secret is in no later address.
    held = request.session.get(SESSION_LINKS, {})
    request.session[SESSION_LINKS] = held | {
        tournament.slug: held.get(tournament.slug, {}) | {link.kind: token}
    }
    return redirect(tournament.manage_url + ("report/" if link.kind == Link.Kind.COMPETITOR else ""))


def _invitation(request: HttpRequest, link: Link) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = None if request.user.is_authenticated else SignUpForm(posted)
    if posted is not None and (form is None or form.is_valid()):
        try:
            user = links.accept_invitation(link, form.save if form else lambda: signed_in(request))
        except Refusal as refusal:
            return problem(request, 410, say(refusal.message))
        if form:
            login(request, user)
        return redirect(link.tournament.manage_url)
    context = {"tournament": link.tournament, "form": form}
    return render(request, "site/invitation.html", context, status=200 if posted is None else 422)


def _registration(request: HttpRequest, link: Link) -> HttpResponse:
    tournament = link.tournament
    form = EntryForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if REGISTRATION.is_spent(request):
            return REGISTRATION.refusal(request)
        REGISTRATION.count(request)
        with refusals_shown_on(form):
            place = registration.register(tournament, Team(0, **form.cleaned_data))
            waiting = gettext("The tournament is full. You are number %(place)s on the waiting list.") % {
                "place": place
            }
            messages.success(
                request,
                waiting if place else gettext("You are registered. The organiser will confirm your place."),
            )
            return redirect(request.path)
    event = snapshot(tournament).event
    context = {
        "tournament": tournament,
        "form": form,
        "has_members": event.rules.team_size > 1 or event.rules.words == "kendo",
        "free": max(0, registration.free_places(tournament, event) - tournament.registrations.count()),
    }
    return render(request, "site/register.html", context, status=422 if form.is_bound else 200)


@at_desk(Role.COMPETITOR)
def report(desk: Desk) -> HttpResponse:
    event = desk.event
    team = event.team.get(desk.link.team) if desk.link and desk.link.team is not None else None
    if team is None:
        raise Http404
    key = event.current
    running = desk.round(key).missing if key else []
    fight = next((each for each in running if team.id in (each.a, each.b)), None)
    which = f"{key_text(key)}/{fight.a}-{fight.b}/{team.id}" if key and fight else ""
    form = ResultForm(desk.posted)
    if form.is_valid():
        if key and fight and desk.posted.get("fight") == which:
            with refusals_shown_on(form):
                report_result(desk.tournament, desk.actor, team.id, key, (fight.a, fight.b), form.verdict)
                return redirect(desk.request.path)
        else:
            form.add_error(
                None, gettext("This pairing is no longer open. If its result is wrong, tell the organiser.")
            )
    context = {"team": team, "now": where_now(event, team), "form": form, "which": which}
    if key and fight:
        reports = reports_by_fight(desk.tournament).get((fight.a, fight.b))
        line = entry_line(event, fight, desk.round_url(key), reports) | {
            name: form.data.get(name, "") for name in ("score_a", "score_b")
        }
        context |= {"line": line, "options": entry_options(event, key)}
    return desk.render("desk/report.html", context, desk.form_status)
