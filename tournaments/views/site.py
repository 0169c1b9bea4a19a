"""The front page, a new tournament, and the site's small services."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.labels import setting_text
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.rules import NewTournamentForm, rounds_advice
from tournaments.models import Tournament
from tournaments.presenters.standings import columns
from tournaments.presenters.tiles import tiles
from tournaments.selectors import access
from tournaments.services.accounts import needs_administrator
from tournaments.services.tournaments import create_tournament, restore_tournament
from tournaments.views.plumbing.common import next_url, paged, signed_in
from tournaments.views.plumbing.htmx import is_htmx


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"listed": tiles(list(access.with_progress(access.listed())[:30]))}
    if request.user.is_authenticated:
        user = signed_in(request)
        page = paged(request, access.with_progress(access.run_by(user).filter(deleted_at=None)), 30)
        context["page"] = page
        context["own"] = tiles(page)
        context["deleted"] = access.owned_by(user).exclude(deleted_at=None).order_by("-deleted_at")[:30]
    else:
        context["needs_administrator"] = needs_administrator()
    return render(request, "site/home.html", context)


def _hints(form: NewTournamentForm) -> dict[str, object]:
    """What the choices made so far come to."""
    form.is_valid()
    rules, teams = form.rules(), form.cleaned_data.get("names", ())
    return {
        "teams": teams,
        "chain": columns(TournamentState("", rules)),
        "points": setting_text("points", rules.points),
        **rounds_advice(len(teams), rules.rounds),
    }


@login_required
def new_tournament(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(
            request, "site/new.html", {"form": NewTournamentForm(), **_hints(NewTournamentForm({}))}
        )
    form, user = NewTournamentForm(request.POST), signed_in(request)
    if is_htmx(request):
        return render(request, "site/_hints.html", _hints(form))
    if form.is_valid():
        with refusals_shown_on(form):
            visibility = form.cleaned_data["visibility"] or Tournament.Visibility.UNLISTED
            return redirect(
                create_tournament(form.new_tournament(), user, user.username, visibility).manage_url
            )
    return render(request, "site/new.html", {"form": form, **_hints(form)}, status=422)


@login_required
@require_POST
def restore_deleted(request: HttpRequest, slug: str) -> HttpResponse:
    user = signed_in(request)
    tournament = get_object_or_404(access.owned_by(user), slug=slug)
    restore_tournament(tournament, user.username)
    return redirect(tournament.manage_url)


def switch_language(request: HttpRequest) -> HttpResponse:
    """By GET, because public pages are shared between visitors and so can carry no CSRF token."""
    response, language = redirect(next_url(request)), request.GET.get("language", "")
    if language in dict(settings.LANGUAGES):
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME, language, settings.LANGUAGE_COOKIE_AGE, samesite="Lax"
        )
    return response


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", "text/plain")
