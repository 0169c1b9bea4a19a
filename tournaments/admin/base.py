import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext

from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.forms.base import refusals_shown_on
from tournaments.models import Tournament
from tournaments.presenters.text import say
from tournaments.selectors.snapshots import snapshot
from tournaments.selectors.unfinished import UNFINISHED
from tournaments.services.changes import change_tournament

M = TypeVar("M", bound=Model)
_ROW_ID = re.compile(r"[0-9]{1,18}")


def actor(request: HttpRequest) -> str:
    return f"{request.user.get_username()} (admin)"


class ActionModelForm(forms.ModelForm[Any]):
    """A model form that is never saved. It is tried on the state first, so that a refusal keeps what was typed."""

    def tournament_row(self) -> Tournament:
        raise NotImplementedError

    def apply(self, state: TournamentState) -> TournamentState:
        raise NotImplementedError

    def clean(self) -> None:
        if not self.errors:
            with refusals_shown_on(self):
                self.apply(snapshot(self.tournament_row()).state)


class ServiceAdmin(admin.ModelAdmin[M]):
    list_per_page = 50
    show_full_result_count = False
    revision_lookup: str  # from this model to its tournament's revision

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        return super().get_queryset(request).exclude(**{self.revision_lookup: UNFINISHED})

    def _check_row_ids(self, request: HttpRequest) -> None:
        """Django hands these to the database unchecked. They come from lists, so nothing typed is lost."""
        relations = {field.name for field in self.opts.get_fields() if field.is_relation}
        for name, values in (*request.GET.lists(), *request.POST.lists()):
            if name == ACTION_CHECKBOX_NAME:
                ids = values
            elif name.removeprefix("initial-").removesuffix("__id__exact") in relations:
                ids = [value for value in values if value]
            else:
                continue
            if not all(map(_ROW_ID.fullmatch, ids)):
                raise BadRequest

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self._check_row_ids(request)
        return super().changelist_view(request, *args, **kwargs)

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: M, form: Any, change: bool) -> None:
        change_tournament(form.tournament_row(), actor(request), form.apply)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self._check_row_ids(request)
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            self.message_user(request, say(refusal.message), messages.ERROR)
            return HttpResponseRedirect(request.path)

    def for_each(self, request: HttpRequest, rows: Iterable[M], act: Callable[[M], object]) -> None:
        done = 0
        for row in rows:
            try:
                act(row)
                done += 1
            except Refusal as refusal:
                self.message_user(request, f"{row}: {say(refusal.message)}", messages.ERROR)
        if done:
            self.message_user(request, gettext("Done: %(count)s.") % {"count": done})
