"""Editing a round by hand."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from tournaments.engine.actions import edits
from tournaments.engine.tournament import RoundKey, TournamentState
from tournaments.formats.pairing_lines import find_typed, read_pairing_lines
from tournaments.forms.base import ActionForm, LinesField
from tournaments.forms.teams import NameField


class EditForm(ActionForm):
    title: StrOrPromise
    hint: StrOrPromise = ""
    button: StrOrPromise

    def __init__(self, data: Any, state: TournamentState, key: RoundKey, prefix: str) -> None:
        self.key = key
        super().__init__(data, state, prefix=prefix)


class _TwoTeams(EditForm):
    one = NameField(label=_("One"))
    other = NameField(label=_("The other"))

    def teams(self, state: TournamentState) -> tuple[int, int]:
        one = find_typed(state, self.cleaned_data["one"])
        other = find_typed(state, self.cleaned_data["other"])
        return one, other


class SwapForm(_TwoTeams):
    title = _("Swap two")
    hint = _("Type two names, or tap them in the list. Swapping with the bye holder moves the bye.")
    button = _("Swap")

    def apply(self, state: TournamentState) -> TournamentState:
        return edits.swap_teams(state, self.key, *self.teams(state))


class AddFightForm(_TwoTeams):
    title = _("Pair two who have no opponent")
    button = _("Pair them")

    def apply(self, state: TournamentState) -> TournamentState:
        return edits.add_fight(state, self.key, *self.teams(state))


class WholeRoundForm(EditForm):
    title = _("Enter the whole round")
    button = _("Replace the pairing")

    lines = LinesField(
        label=_("The whole round"),
        rows=10,
        help_text=_("One pairing on each line, as “Ana - Dee”. A name alone has the bye."),
    )

    def apply(self, state: TournamentState) -> TournamentState:
        return edits.enter_round(state, self.key, *read_pairing_lines(self.cleaned_data["lines"], state))


EDIT_FORMS: dict[str, type[EditForm]] = {"swap": SwapForm, "add": AddFightForm, "whole": WholeRoundForm}
