"""Files in: a list of names for a tournament, or a whole tournament. Each is previewed before it is stored."""

from dataclasses import replace
from pathlib import PurePath
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from tournaments.engine.actions.entries import not_yet_entered
from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.engine.standings import standings
from tournaments.formats.files import kind_of, read_file
from tournaments.formats.roster import grid_from_file
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.rosters import LayoutForm, UploadForm
from tournaments.presenters.standings import standings_table
from tournaments.presenters.text import words
from tournaments.services.documents import import_tournament
from tournaments.views.common import signed_in
from tournaments.views.desk import Desk, Role, at_desk

PREVIEWED_ROWS = 100


@at_desk(Role.ORGANISER)
def import_roster(desk: Desk) -> HttpResponse:
    request = desk.request
    upload = UploadForm(desk.posted, request.FILES or None)
    if upload.is_valid():
        with refusals_shown_on(upload):
            return _roster_preview(desk, upload.content())
    return desk.render("desk/import.html", {"tab": "teams", "upload": upload}, desk.form_status)


def _roster_preview(desk: Desk, content: bytes) -> HttpResponse:
    if kind_of(content) != "roster":
        raise Refusal(
            gettext_noop("This file holds a whole tournament. Open it from the front page instead.")
        )
    form, before = LayoutForm(desk.posted, desk.event, grid_from_file(content)), len(desk.event.teams)
    if "store" in desk.posted and desk.submit(form):
        messages.success(
            desk.request, gettext("Added: %(count)s.") % {"count": len(desk.event.teams) - before}
        )
        return redirect(desk.url("teams/"))
    context: dict[str, Any] = {"tab": "teams", "form": form, "carried": UploadForm.carry(content)}
    if form.is_valid():
        with refusals_shown_on(form):
            roster = form.roster()
            new = {team.id for team in not_yet_entered(desk.event, roster.teams)}
            context |= {
                "lines": [(team, team.id in new) for team in roster.teams[:PREVIEWED_ROWS]],
                "more": max(0, len(roster.teams) - PREVIEWED_ROWS),
                "new": len(new),
                "known": len(roster.teams) - len(new),
                "repeats": [repeat.message for repeat in roster.repeats[:PREVIEWED_ROWS]],
            }
    return desk.render("desk/import_preview.html", context, 200 if form.is_valid() else 422)


@login_required
def open_file(request: HttpRequest) -> HttpResponse:
    upload = UploadForm(request.POST if request.method == "POST" else None, request.FILES or None)
    if upload.is_valid():
        with refusals_shown_on(upload):
            return _file_preview(request, upload)
    return render(request, "site/open.html", {"upload": upload}, status=422 if upload.is_bound else 200)


def _file_preview(request: HttpRequest, upload: UploadForm) -> HttpResponse:
    content, file, user = upload.content(), upload.cleaned_data["file"], signed_in(request)
    name = upload.cleaned_data["name"] or (PurePath(file.name).stem[:MAX_NAME_LENGTH] if file else "")
    event, notes = read_file(content, name)
    if "store" in request.POST:
        document = content if kind_of(content) == "document" else None
        tournament = import_tournament(replace(event, name=name or event.name), document, user, user.username)
        return redirect(tournament.manage_url)
    context = {
        "event": event,
        "name": event.name or name,
        "notes": notes[:PREVIEWED_ROWS],
        "carried": UploadForm.carry(content),
        "is_roster": kind_of(content) == "roster",
        "words": words(event),
        "table": standings_table(event, standings(event).rows[:PREVIEWED_ROWS]),
    }
    return render(request, "site/open_preview.html", context)
