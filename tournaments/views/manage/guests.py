"""What the holder of a secret link can do."""

from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from tournaments.engine.results import FightResult
from tournaments.engine.tournament import Fight, Team, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.engine.wording.readings import result_sentence
from tournaments.forms.accounts import SignUpForm
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.results import ResultForm, result_from_code
from tournaments.forms.teams import EntryForm
from tournaments.models import Link
from tournaments.presenters.entry import entry_line, entry_options
from tournaments.presenters.team import where_now
from tournaments.presenters.text import key_text, say
from tournaments.selectors.snapshots import snapshot
from tournaments.services import links, registration
from tournaments.services.reports import report_result, reports_by_fight
from tournaments.views.manage import outbox
from tournaments.views.manage.visit import SESSION_LINKS, ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import signed_in, whole_number
from tournaments.views.plumbing.errors import problem
from tournaments.views.plumbing.htmx import is_htmx
from tournaments.views.plumbing.throttle import REGISTRATION, WRONG_TOKEN


@never_cache
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.objects.select_related("tournament").filter(token=token).first()
    if link is None:
        # Only now, since a whole venue shares one address and a valid link must always work.
        if WRONG_TOKEN.is_spent(request):
            return WRONG_TOKEN.refusal(request)
        WRONG_TOKEN.count(request)
        raise Http404
    tournament = link.tournament
    if link.revoked or tournament.deleted_at:
        return problem(request, 410, gettext("This link no longer works. Ask the organiser for a new one."))
    if link.kind == Link.Kind.INVITATION:
        return _invitation(request, link)
    if link.kind == Link.Kind.REGISTRATION:
        return _registration(request, link)
    return _hold(request, link)


def _hold(request: HttpRequest, link: Link) -> HttpResponse:
    """The session takes the link's place, so that the secret is in no later address.

    A phone may hold several links. The address says which one a tab is for.
    """
    tournament, held = link.tournament, request.session.get(SESSION_LINKS, {})
    others = {name: token for name, token in held.get(tournament.slug, {}).items() if token != link.token}
    request.session[SESSION_LINKS] = held | {tournament.slug: others | {f"link {link.pk}": link.token}}
    if link.kind == Link.Kind.COMPETITOR:
        return redirect(f"{tournament.manage_url}report/?team={link.team}")
    return redirect(tournament.manage_url + (f"?area={link.area}" if link.area and others else ""))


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
    seen = snapshot(tournament)
    if registration.is_closed(seen):
        return problem(request, 409, gettext(registration.CLOSED), tournament.get_absolute_url())
    state = seen.state
    context = {
        "tournament": tournament,
        "form": form,
        "has_members": state.rules.team_size > 1 or state.rules.words == "kendo",
        "free": max(0, registration.free_places(tournament, state) - tournament.registrations.count()),
    }
    return render(request, "site/register.html", context, status=422 if form.is_bound else 200)


@manage_view(Role.COMPETITOR)
def report(manage: ManageVisit) -> HttpResponse:
    state, team = manage.state, _reporter(manage)
    key = state.current
    own = manage.round(key).fights_of(team.id) if key and manage.round(key).state == "open" else []
    named = {f"{key_text(key)}/{fight.a}-{fight.b}/{team.id}": fight for fight in own if key}

    form = ResultForm(manage.posted)
    if form.is_valid():
        if key and (reported := named.get(manage.posted.get("fight"))):
            fight_result = form.result_for(reported._replace(result=None))
            with refusals_shown_on(form):
                report_result(
                    manage.tournament, manage.actor, team.id, key, (reported.a, reported.b), fight_result
                )
                return outbox.saved() if is_htmx(manage.request) else redirect(manage.request.get_full_path())
        else:
            gone = gettext("This pairing is no longer open. If its result is wrong, tell the organiser.")
            form.add_error(None, gone)
    if form.is_bound and is_htmx(manage.request):
        return outbox.not_saved(form.problem, 422)

    context: dict[str, object] = {
        "team": team,
        "name": state.label[team.id],
        "now": where_now(state, team),
        "form": form,
    }
    which = next((name for name, fight in named.items() if fight.result is None), None)
    if key and which:
        fight = named[which]
        reports = reports_by_fight(manage.tournament).get((fight.a, fight.b), {})
        # The buttons and boxes show what this side has reported.
        shown = entry_line(state, reports.get(team.id, FightResult()).put_on(fight), manage.round_url(key))
        status = entry_line(state, fight, manage.round_url(key), reports)
        line = shown | {"reports": status["reports"], "disputed": status["disputed"]}
        line |= {name: form.data[name] for name in ("score_a", "score_b") if name in form.data}
        options = entry_options(state, key)
        choices = _game_choices(
            state, fight, [*options["games"], *["agreed"] * options["draws"]], reports.get(team.id)
        )
        context |= {
            "which": which,
            "line": line,
            "options": options,
            "choices": choices if options["games"] else [],
        }
    return manage.render("manage/report.html", context, manage.form_status)


def _game_choices(
    state: TournamentState, fight: Fight, codes: list[str], reported: FightResult | None
) -> list[tuple[str, str, bool]]:
    """Each score of a card match in words, since "2–1" does not say whose games come first."""
    fight_results = {code: result_from_code(code) or FightResult() for code in codes}
    return [
        (code, say(result_sentence(state, fight_result.put_on(fight))), fight_result == reported)
        for code, fight_result in fight_results.items()
    ]


def _reporter(manage: ManageVisit) -> Team:
    wanted = whole_number(manage.request.GET.get("team"))
    fitting = [link for link in manage.links if wanted in (None, link.team)]
    if not fitting:
        raise PermissionDenied(gettext("This link no longer works. Ask the organiser for a new one."))
    manage.link = link = fitting[-1]
    if link.team not in manage.state.team:
        raise Http404
    return manage.state.team[link.team]
