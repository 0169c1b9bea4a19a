"""Rounds and fights come from pairing, so admin can act on them but not add them."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.admin.base import ActionModelForm, ServiceAdmin, actor
from tournaments.engine.actions import progress
from tournaments.engine.actions.lookup import find_fight, find_round
from tournaments.engine.actions.results import correct_result, record_result
from tournaments.engine.results import FightResult, version
from tournaments.engine.tournament import RoundKey, TournamentState
from tournaments.models import Fight, Round, Tournament
from tournaments.selectors.snapshots import snapshot
from tournaments.services.changes import change_tournament


def _key(round_: Round) -> RoundKey:
    return RoundKey(stage=round_.stage, number=round_.number)


def _pair(fight: Fight) -> tuple[int, int]:
    return fight.a.number, fight.b.number


@admin.register(Round)
class RoundAdmin(ServiceAdmin[Round]):
    revision_lookup = "tournament__revision"
    list_display = ("__str__", "tournament", "state")
    list_filter = ("state", "stage")
    list_select_related = ("tournament",)
    search_fields = ("tournament__name",)
    ordering = ("-pk",)
    actions = ("publish", "close", "undo")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Round | None = None) -> bool:
        return obj is None and super().has_change_permission(request)

    def _each(
        self, request: HttpRequest, rows: QuerySet[Round], action: Callable[..., TournamentState]
    ) -> None:
        def change(row: Round) -> None:
            change_tournament(row.tournament, actor(request), partial(action, key=_key(row)))

        self.for_each(request, rows, change)

    @admin.action(description=_("Publish"), permissions=["change"])
    def publish(self, request: HttpRequest, rows: QuerySet[Round]) -> None:
        self._each(request, rows, progress.publish_round)

    @admin.action(description=_("Close, and pair what follows"), permissions=["change"])
    def close(self, request: HttpRequest, rows: QuerySet[Round]) -> None:
        self._each(request, rows, progress.close_round)

    @admin.action(description=_("Undo (can be restored)"), permissions=["change"])
    def undo(self, request: HttpRequest, rows: QuerySet[Round]) -> None:
        self._each(request, rows.order_by("-pk"), progress.undo_round)


class FightForm(ActionModelForm):
    seen = forms.CharField(widget=forms.HiddenInput, required=False, label="")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.key = _key(self.instance.round)
        self.pair = _pair(self.instance)
        state = snapshot(self.tournament_row()).state
        fight = find_fight(find_round(state, self.key), *self.pair)
        self.initial["seen"] = version(fight)

    def tournament_row(self) -> Tournament:
        row: Tournament = self.instance.round.tournament
        return row

    def clean(self) -> None:
        # The row's constraints are checked next, and a double forfeit need not say twice that it is one.
        if self.cleaned_data.get("result") == Fight.Result.NEITHER:
            self.cleaned_data["forfeit"] = True
        super().clean()

    def _score(self) -> tuple[Decimal, Decimal] | None:
        a = self.cleaned_data["score_a"]
        b = self.cleaned_data["score_b"]
        if a is None and b is None:
            return None
        if a is None or b is None:
            raise forms.ValidationError(gettext("Enter both scores, or neither."))
        return a, b

    def apply(self, state: TournamentState) -> TournamentState:
        data = self.cleaned_data
        fight_result = FightResult.stated(
            result=data["result"] or None,
            forfeit=data["forfeit"],
            score=self._score(),
            drawn_games=data["drawn_games"],
        )
        return correct_result(state, self.key, self.pair, fight_result, data["seen"] or None)


@admin.register(Fight)
class FightAdmin(ServiceAdmin[Fight]):
    form = FightForm
    revision_lookup = "round__tournament__revision"
    readonly_fields = ("tournament", "round", "table", "a", "b")
    fields = (*readonly_fields, "result", "forfeit", "score_a", "score_b", "drawn_games", "seen")
    list_display = ("__str__", "tournament", "round", "table", "result", "forfeit")
    list_filter = ("result", "forfeit", "round__state", "round__stage")
    list_select_related = ("round__tournament", "a", "b")
    search_fields = ("a__name", "b__name", "round__tournament__name")
    ordering = ("-pk",)
    actions = ("clear",)

    @admin.display(description=_("tournament"))
    def tournament(self, fight: Fight) -> str:
        return fight.round.tournament.name

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.action(description=_("Clear the result"), permissions=["change"])
    def clear(self, request: HttpRequest, rows: QuerySet[Fight]) -> None:
        def clear(row: Fight) -> None:
            action = partial(record_result, key=_key(row.round), pair=_pair(row), fight_result=FightResult())
            change_tournament(row.round.tournament, actor(request), action)

        self.for_each(request, rows, clear)
