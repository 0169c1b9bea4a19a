"""Files in: a list of names for a tournament, or a whole tournament. Each is previewed before it is stored."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.actions.settings import rename_tournament
from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.rules import rules_for_new_tournament
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import TournamentState
from tournaments.formats.uploads import Choices, Upload, read_list, read_upload
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.list_review import ReviewForm, posted_layout, posted_mends
from tournaments.forms.uploads import RoundsForm, SourceForm, UploadForm
from tournaments.presenters.imports import PREVIEWED_ROWS, list_preview
from tournaments.presenters.standings import standings_view
from tournaments.presenters.text import words
from tournaments.services.documents import import_tournament
from tournaments.services.workers import run_apart
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import signed_in

_READING_SECONDS = 20


class _Preview(NamedTuple):
    content: bytes
    upload: Upload
    answers: dict[str, Any]  # what was posted about this reading of the file

    @property
    def is_accepted(self) -> bool:
        return "store" in self.answers

    @property
    def context(self) -> dict[str, Any]:
        return {"carried": UploadForm.carry(self.content), "source": SourceForm(self.upload)}


def _read(request: HttpRequest, form: UploadForm, reader: Callable[[bytes, Choices], Upload]) -> _Preview:
    content, answers = form.content(), request.POST.dict()
    if form.asks_for_another_reading:
        answers = {name: answers[name] for name in ("missed", "overwrite", "rounds") if name in answers}
    choices = Choices(
        encoding=form.cleaned_data["encoding"],
        sheet=form.cleaned_data["sheet"],
        rounds=RoundsForm(answers).chosen,
        layout=posted_layout(answers),
        mends=posted_mends(answers),
    )
    return _Preview(content, run_apart(reader, content, choices, seconds=_READING_SECONDS), answers)


def _list_context(preview: _Preview, form: ReviewForm) -> dict[str, Any]:
    return preview.context | list_preview(form.state, form.roster, form.merge, form.waiting) | {"form": form}


@manage_view(Role.ORGANISER)
def import_roster(manage: ManageVisit) -> HttpResponse:
    upload = UploadForm(manage.posted, manage.request.FILES or None)
    if upload.is_valid():
        with refusals_shown_on(upload):
            return _roster_preview(manage, _read(manage.request, upload, read_list))
    return manage.render("manage/import.html", {"tab": "teams", "upload": upload}, manage.form_status)


def _roster_preview(manage: ManageVisit, preview: _Preview) -> HttpResponse:
    form = ReviewForm(preview.answers, manage.state, preview.upload)
    if preview.is_accepted and preview.answers.get("overwrite"):
        manage.relies_on(topics.ROUNDS, topics.ENTRIES)
    if preview.is_accepted and manage.submit(form):
        done = [gettext("Added: %(count)s.") % {"count": len(form.merge.new)}]
        if form.merge.updated:
            done.append(gettext("Updated: %(count)s.") % {"count": len(form.merge.updated)})
        messages.success(manage.request, " ".join(done))
        return redirect(manage.url("teams/"))
    context = {"tab": "teams", **_list_context(preview, form)}
    return manage.render("manage/import_preview.html", context, 200 if form.is_valid() else 422)


@login_required
def open_file(request: HttpRequest) -> HttpResponse:
    upload = UploadForm(request.POST if request.method == "POST" else None, request.FILES or None)
    if upload.is_valid():
        with refusals_shown_on(upload):
            preview, file = _read(request, upload, read_upload), upload.cleaned_data["file"]
            typed = upload.cleaned_data["name"]
            stem = PurePath(file.name).stem[:MAX_NAME_LENGTH] if file else ""
            if preview.upload.kind == "roster":
                return _list_as_tournament(request, preview, typed or stem)
            return _whole_tournament(request, preview, typed, stem)
    return render(request, "site/open.html", {"upload": upload}, status=422 if upload.is_bound else 200)


def _list_as_tournament(request: HttpRequest, preview: _Preview, name: str) -> HttpResponse:
    empty = TournamentState(name, rules_for_new_tournament("kendo"))
    form = ReviewForm(preview.answers, empty, preview.upload)
    if preview.is_accepted and form.is_valid():
        with refusals_shown_on(form):
            return _store(request, form.apply(empty), name)
    context = {"name": name, **_list_context(preview, form)}
    return render(request, "site/open_list.html", context, status=200 if form.is_valid() else 422)


def _whole_tournament(request: HttpRequest, preview: _Preview, typed: str, stem: str) -> HttpResponse:
    upload = preview.upload
    rounds = RoundsForm(preview.answers)
    context = preview.context | {"name": typed or stem, "refusal": upload.refusal}
    if upload.reading:
        state, notes = upload.reading
        # The file's own name may be spelt otherwise in another encoding, so only a typed one outranks it.
        is_typed = typed and typed != request.POST.get("shown_name")
        name = typed if is_typed else state.name or typed or stem
        if preview.is_accepted and rounds.is_valid():
            return _store(request, state, name, preview.content if upload.kind == "document" else None)
        if not preview.answers.get("rounds"):
            rounds = RoundsForm({"rounds": state.planned_rounds})
        context |= {
            "state": state,
            "name": name,
            "notes": notes[:PREVIEWED_ROWS],
            "words": words(state),
            "table": standings_view(state, rank_teams(state).rows[:PREVIEWED_ROWS]),
        }
    if upload.kind == "trf":
        context["rounds_form"] = rounds
    status = 200 if upload.reading and rounds.is_valid() else 422
    return render(request, "site/open_preview.html", context, status=status)


def _store(
    request: HttpRequest, state: TournamentState, name: str, document: bytes | None = None
) -> HttpResponse:
    user = signed_in(request)
    tournament = import_tournament(rename_tournament(state, name), document, user, user.username)
    return redirect(tournament.manage_url)
