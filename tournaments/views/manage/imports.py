"""Files in: a list of names for a tournament, or a whole tournament. Each is previewed before it is stored."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tournaments.engine import topics
from tournaments.engine.actions.settings import rename_tournament
from tournaments.engine.rules import rules_for_new_tournament
from tournaments.engine.tournament import TournamentState
from tournaments.formats.uploads import Choices, Upload, read_list, read_upload
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.list_review import ReviewForm, posted_layout, posted_mends
from tournaments.forms.uploads import RoundsForm, SourceForm, UploadForm
from tournaments.presenters.imports import list_preview, merge_news, tournament_preview
from tournaments.services.documents import import_tournament
from tournaments.services.workers import run_apart
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import posted_data, signed_in

_READING_SECONDS = 20
_ANSWERS_FOR_ANY_READING = ("missed", "overwrite", "rounds")


class _Preview(NamedTuple):
    content: bytes
    upload: Upload
    answers: dict[str, Any]  # what was posted about this reading of the file

    @property
    def is_accepted(self) -> bool:
        return "store" in self.answers

    @property
    def context(self) -> dict[str, object]:
        return {"carried": UploadForm.carry(self.content), "source": SourceForm(self.upload)}


def _read(request: HttpRequest, form: UploadForm, reader: Callable[[bytes, Choices], Upload]) -> _Preview:
    content = form.content()
    answers = request.POST.dict()
    if form.asks_for_another_reading:
        answers = {name: answers[name] for name in _ANSWERS_FOR_ANY_READING if name in answers}
    choices = Choices(
        encoding=form.cleaned_data["encoding"],
        sheet=form.cleaned_data["sheet"],
        rounds=RoundsForm(answers).chosen,
        layout=posted_layout(answers),
        mends=posted_mends(answers),
    )
    upload = run_apart(reader, content, choices, seconds=_READING_SECONDS)
    return _Preview(content, upload, answers)


def _list_context(preview: _Preview, form: ReviewForm) -> dict[str, object]:
    return {
        "form": form,
        **preview.context,
        **list_preview(form.state, form.roster, form.merge, form.waiting),
    }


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
        messages.success(manage.request, merge_news(form.merge))
        return redirect(manage.reverse("teams"))
    context = {"tab": "teams", **_list_context(preview, form)}
    return manage.render("manage/import_preview.html", context, 200 if form.is_valid() else 422)


@login_required
def open_file(request: HttpRequest) -> HttpResponse:
    upload = UploadForm(posted_data(request), request.FILES or None)
    if upload.is_valid():
        with refusals_shown_on(upload):
            preview = _read(request, upload, read_upload)
            typed = upload.cleaned_data["name"]
            stem = upload.file_stem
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
        name = _chosen_name(request, state, typed) or stem
        if preview.is_accepted and rounds.is_valid():
            document = preview.content if upload.kind == "document" else None
            return _store(request, state, name, document)
        if not preview.answers.get("rounds"):
            rounds = RoundsForm({"rounds": state.planned_rounds})
        context.update(tournament_preview(state, notes), name=name)
    if upload.kind == "trf":
        context["rounds_form"] = rounds
    status = 200 if upload.reading and rounds.is_valid() else 422
    return render(request, "site/open_preview.html", context, status=status)


def _chosen_name(request: HttpRequest, state: TournamentState, typed: str) -> str:
    """The file's own name may be spelt otherwise in another encoding, so only a typed one outranks it."""
    if typed and typed != request.POST.get("shown_name"):
        return typed
    return state.name or typed


def _store(
    request: HttpRequest, state: TournamentState, name: str, document: bytes | None = None
) -> HttpResponse:
    user = signed_in(request)
    tournament = import_tournament(rename_tournament(state, name), document, user, user.username)
    return redirect(tournament.manage_url)
