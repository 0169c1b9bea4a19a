from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import ActionModelForm, ServiceAdmin, actor
from tournaments.engine import tournament as values
from tournaments.engine.actions import attendance, entries
from tournaments.forms.base import MergingForm
from tournaments.forms.teams import MembersField
from tournaments.models import Team, Tournament
from tournaments.services.changes import change_tournament

_EDITED = ("name", "club", "rating", "members")
_SHOWN = ("seed", "withdrawn", "checked_in")


class TeamForm(MergingForm, ActionModelForm):
    members = MembersField(label=_("Members"))

    def tournament_row(self) -> Tournament:
        row: Tournament = self.instance.tournament if self.instance.pk else self.cleaned_data["tournament"]
        return row

    def apply(self, state: values.TournamentState) -> values.TournamentState:
        given = {name: self.cleaned_data[name] for name in _EDITED}
        if self.instance.pk:
            return entries.edit_team(state, self.instance.number, **given)
        return entries.add_teams(state, [values.Team(id=0, **given)])


@admin.register(Team)
class TeamAdmin(ServiceAdmin[Team]):
    form = TeamForm
    revision_lookup = "tournament__revision"
    fields = ("tournament", *_EDITED, *_SHOWN)
    autocomplete_fields = ("tournament",)
    list_display = ("name", "club", "rating", "tournament", "seed", "withdrawn")
    list_filter = ("withdrawn", "checked_in", "tournament__visibility")
    list_select_related = ("tournament",)
    search_fields = ("name", "club", "tournament__name")
    ordering = ("-tournament", "number")
    actions = ("withdraw", "reinstate", "remove")

    def get_readonly_fields(self, request: HttpRequest, obj: Team | None = None) -> tuple[str, ...]:
        if obj is None:
            return _SHOWN
        return (*_SHOWN, "tournament")

    def save_model(self, request: HttpRequest, obj: Team, form: Any, change: bool) -> None:
        state = change_tournament(form.tournament_row(), actor(request), form.apply).state
        if not change:
            # Admin goes on to link to the row, which the service has made under the highest number.
            obj.pk = obj.tournament.teams.get(number=max(state.team)).pk

    def _each(
        self, request: HttpRequest, rows: QuerySet[Team], action: Callable[..., values.TournamentState]
    ) -> None:
        def change(row: Team) -> None:
            change_tournament(row.tournament, actor(request), partial(action, team=row.number))

        self.for_each(request, rows, change)

    @admin.action(description=_("Withdraw"), permissions=["change"])
    def withdraw(self, request: HttpRequest, rows: QuerySet[Team]) -> None:
        self._each(request, rows, attendance.withdraw_team)

    @admin.action(description=_("Reinstate"), permissions=["change"])
    def reinstate(self, request: HttpRequest, rows: QuerySet[Team]) -> None:
        self._each(request, rows, attendance.reinstate_team)

    @admin.action(description=_("Remove (can be restored)"), permissions=["change"])
    def remove(self, request: HttpRequest, rows: QuerySet[Team]) -> None:
        self._each(request, rows, entries.remove_team)
