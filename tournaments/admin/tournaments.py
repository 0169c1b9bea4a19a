from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import ActionModelForm, ServiceAdmin, actor
from tournaments.engine.actions.settings import rename_tournament
from tournaments.engine.tournament import TournamentState
from tournaments.forms.base import MergingForm
from tournaments.models import Tournament
from tournaments.services import tournaments


class TournamentForm(MergingForm, ActionModelForm):
    def tournament_row(self) -> Tournament:
        return Tournament.objects.get(pk=self.instance.pk)

    def apply(self, state: TournamentState) -> TournamentState:
        return rename_tournament(state, self.cleaned_data["name"])


@admin.register(Tournament)
class TournamentAdmin(ServiceAdmin[Tournament]):
    form = TournamentForm
    revision_lookup = "revision"
    fields = ("name", "owner", "organisers", "visibility", "manage_link", "created_at", "deleted_at")
    readonly_fields = ("manage_link", "created_at", "deleted_at")
    autocomplete_fields = ("owner", "organisers")
    list_display = ("name", "owner", "visibility", "created_at", "deleted_at", "manage_link")
    list_filter = ("visibility", ("deleted_at", admin.EmptyFieldListFilter), "created_at")
    list_select_related = ("owner",)
    search_fields = ("name", "slug", "owner__username")
    ordering = ("-created_at",)
    actions = ("make_listed", "make_unlisted", "make_private", "delete", "restore", "erase")

    @admin.display(description=_("Organiser’s pages"))
    def manage_link(self, tournament: Tournament) -> str:
        return format_html('<a href="{}">{}</a>', tournament.manage_url, _("Open"))

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("new")

    def save_model(self, request: HttpRequest, obj: Tournament, form: Any, change: bool) -> None:
        row = form.tournament_row()
        data = form.cleaned_data
        if "name" in form.changed_data:
            super().save_model(request, obj, form, change)
        tournaments.set_visibility(row, actor(request), data["visibility"])
        tournaments.set_people(row, actor(request), data["owner"], data["organisers"])

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """The co-organisers are already stored."""

    def _show_as(self, request: HttpRequest, rows: QuerySet[Tournament], visibility: str) -> None:
        self.for_each(request, rows, lambda row: tournaments.set_visibility(row, actor(request), visibility))

    @admin.action(description=_("List on the front page"), permissions=["change"])
    def make_listed(self, request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        self._show_as(request, rows, Tournament.Visibility.LISTED)

    @admin.action(description=_("Make unlisted"), permissions=["change"])
    def make_unlisted(self, request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        self._show_as(request, rows, Tournament.Visibility.UNLISTED)

    @admin.action(description=_("Make private"), permissions=["change"])
    def make_private(self, request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        self._show_as(request, rows, Tournament.Visibility.PRIVATE)

    @admin.action(description=_("Delete (can be restored)"), permissions=["change"])
    def delete(self, request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        self.for_each(request, rows, lambda row: tournaments.delete_tournament(row, actor(request)))

    @admin.action(description=_("Restore"), permissions=["change"])
    def restore(self, request: HttpRequest, rows: QuerySet[Tournament]) -> None:
        self.for_each(request, rows, lambda row: tournaments.restore_tournament(row, actor(request)))

    def has_erase_permission(self, request: HttpRequest) -> bool:
        return admin.ModelAdmin.has_delete_permission(self, request)

    @admin.action(description=_("Erase deleted tournaments for good"), permissions=["erase"])
    def erase(self, request: HttpRequest, rows: QuerySet[Tournament]) -> HttpResponse | None:
        if "confirm" not in request.POST:
            context = {**self.admin_site.each_context(request), "rows": rows}
            return render(request, "admin/erase.html", context)
        self.for_each(request, rows, tournaments.erase_tournament)
        return None
