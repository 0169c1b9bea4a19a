"""Lists of names, pasted into a box."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.engine.actions.entries import add_list
from tournaments.engine.tournament import Team, TournamentState
from tournaments.engine.wording.messages import Refusal, first_few
from tournaments.formats.roster import read_pasted
from tournaments.forms.base import GRANTED_BYES, ActionForm, LinesField
from tournaments.presenters.text import say

NAMES_HELP = _("One on each line, with a rating after it if you like. You can also paste from a spreadsheet.")
_QUESTIONS_SHOWN = 10


class PastedTeamsField(LinesField):
    entered: Sequence[Team] = ()  # whom the names must not be mistaken for

    def clean(self, value: Any) -> tuple[Team, ...]:
        text = super().clean(value)
        if not text.strip():
            self.validate("")
            return ()
        try:
            teams, questions = read_pasted(text, self.entered)
        except Refusal as refusal:
            raise forms.ValidationError(say(refusal.message)) from None
        if questions:
            shown = first_few(list(questions), _QUESTIONS_SHOWN)
            raise forms.ValidationError([say(question) for question in shown])
        return teams


class NewcomersForm(ActionForm):
    missed = forms.ChoiceField(label=_("Rounds already played"), choices=GRANTED_BYES, required=False)

    @property
    def is_late(self) -> bool:
        return self.state.published_rounds > 0

    @property
    def bye_for_missed_rounds(self) -> Any:
        return self.cleaned_data["missed"] or "zero"


class AddTeamsForm(NewcomersForm):
    names = PastedTeamsField(label=_("Names"), rows=4, help_text=NAMES_HELP)

    def __init__(self, data: Any, state: TournamentState, **kwargs: Any) -> None:
        super().__init__(data, state, **kwargs)
        names: Any = self.fields["names"]
        names.entered = state.teams

    def apply(self, state: TournamentState) -> TournamentState:
        return add_list(state, self.cleaned_data["names"], self.bye_for_missed_rounds)
