"""Editing a round by hand."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments.engine.actions import edits
from tournaments.engine.tournament import Event, RoundKey
from tournaments.formats.pairing_lines import find_typed, read_pairing_lines
from tournaments.forms.base import ActionForm, LinesField
from tournaments.forms.teams import NameField


class EditForm(ActionForm):
    def __init__(self, data: Any, event: Event, key: RoundKey, prefix: str) -> None:
        self.key = key
        super().__init__(data, event, prefix=prefix)


class _TwoTeams(EditForm):
    one = NameField(label=_("One"))
    other = NameField(label=_("The other"))

    def teams(self, event: Event) -> tuple[int, int]:
        return find_typed(event, self.cleaned_data["one"]), find_typed(event, self.cleaned_data["other"])


class SwapForm(_TwoTeams):
    def apply(self, event: Event) -> Event:
        return edits.swap_teams(event, self.key, *self.teams(event))


class AddFightForm(_TwoTeams):
    def apply(self, event: Event) -> Event:
        return edits.add_fight(event, self.key, *self.teams(event))


class WholeRoundForm(EditForm):
    lines = LinesField(
        label=_("The whole round"),
        rows=10,
        help_text=_("One pairing on each line, as “Ana - Dee”. A name alone has the bye."),
    )

    def apply(self, event: Event) -> Event:
        return edits.enter_round(event, self.key, *read_pairing_lines(self.cleaned_data["lines"], event))


EDIT_FORMS: dict[str, type[EditForm]] = {"swap": SwapForm, "add": AddFightForm, "whole": WholeRoundForm}
