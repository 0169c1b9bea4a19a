"""The front page, a new tournament, and the site's small services."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments.forms.base import refusals_shown_on
from tournaments.forms.rules import NewTournamentForm
from tournaments.models import Tournament
from tournaments.presenters.advice import Hints, new_tournament_hints
from tournaments.presenters.tiles import tiles
from tournaments.selectors import access
from tournaments.services.accounts import needs_administrator
from tournaments.services.tournaments import create_tournament, restore_tournament
from tournaments.views.plumbing.common import next_url, paged, signed_in
from tournaments.views.plumbing.htmx import is_htmx

_TOURNAMENTS_SHOWN = 30


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    listed = access.with_progress(access.listed())[:_TOURNAMENTS_SHOWN]
    context: dict[str, object] = {"listed": tiles(list(listed))}
    if request.user.is_authenticated:
        user = signed_in(request)
        page = paged(request, access.with_progress(access.existing_run_by(user)), _TOURNAMENTS_SHOWN)
        context["page"] = page
        context["own"] = tiles(page)
        context["deleted"] = access.restorable_by(user)[:_TOURNAMENTS_SHOWN]
    else:
        context["needs_administrator"] = needs_administrator()
    return render(request, "site/home.html", context)


def _hints(form: NewTournamentForm) -> Hints:
    form.is_valid()  # Whatever is valid so far is then in cleaned_data.
    return new_tournament_hints(form.rules(), form.cleaned_data.get("names", ()))


@login_required
def new_tournament(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        hints = _hints(NewTournamentForm({}))
        return render(request, "site/new.html", {"form": NewTournamentForm(), **hints})
    form = NewTournamentForm(request.POST)
    if is_htmx(request):
        return render(request, "site/_hints.html", _hints(form))
    if form.is_valid():
        with refusals_shown_on(form):
            user = signed_in(request)
            visibility = form.cleaned_data["visibility"] or Tournament.Visibility.UNLISTED
            tournament = create_tournament(form.new_tournament(), user, user.username, visibility)
            return redirect(tournament.manage_url)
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
    response = redirect(next_url(request))
    language = request.GET.get("language", "")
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
