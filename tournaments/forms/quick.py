"""The page that needs no account."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.engine.actions.lookup import find_round
from tournaments.engine.results import FightResult
from tournaments.engine.tournament import Fight, RoundKey, Team, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.forms.base import GRANTED_BYES, Form, LinesField
from tournaments.forms.results import result_from_code
from tournaments.forms.rosters import NAMES_HELP, PastedTeamsField
from tournaments.forms.rules import PRESET_CHOICES, NewTournamentForm
from tournaments.presenters.result_codes import standing_code


class SetUp(NamedTuple):
    """The values of a valid QuickForm, in a shape that can be sent to a worker process."""

    preset: str
    rounds: int | None
    names: str
    results: str
    earlier: str


class QuickForm(Form):
    """The set-up. Its texts may be long, so a worker process reads them, and not the form."""

    preset = forms.ChoiceField(label=_("Kind of event"), choices=PRESET_CHOICES, initial="club")
    rounds = NewTournamentForm.base_fields["rounds"]
    names = LinesField(
        label=_("Names"), rows=8, placeholder="Ana 1850\nBen\nCy 1720", help_text=NAMES_HELP, required=False
    )
    results = LinesField(
        label=_("Results so far"),
        placeholder="Ana - Dee 1-0\nBen - Eli ½-½\nCy bye",
        help_text=_("Only if you have already played. The next round is paired from these."),
        required=False,
    )
    # The document that the list came from, when round 1 was undone or a download had no rounds.
    earlier = forms.CharField(widget=forms.HiddenInput, required=False)

    def set_up(self) -> SetUp:
        return SetUp(**self.cleaned_data)


class LatecomersForm(Form):
    use_required_attribute = False  # It shares its <form> with every other button of the page.

    latecomers = LinesField(label=_("Latecomers"), rows=2, help_text=NAMES_HELP)
    missed = forms.ChoiceField(label=_("Rounds already played"), choices=GRANTED_BYES, required=False)


def pasted_teams(text: str, entered: Sequence[Team] = ()) -> tuple[Team, ...]:
    """As every box for names reads them."""
    field = PastedTeamsField(required=False)
    field.entered = entered
    try:
        return field.clean(text)
    except forms.ValidationError as error:
        raise Refusal("%(faults)s", faults="\n".join(error.messages)) from None


def ticked_results(
    posted: Mapping[str, str], state: TournamentState, key: RoundKey
) -> list[tuple[Fight, FightResult]]:
    """Those that differ from the document."""
    ticked = []
    for fight in find_round(state, key).fights:
        code = posted.get(f"result-{fight.table}", "")
        fight_result = result_from_code(code)
        if fight_result is not None and code != standing_code(fight, state.rules):
            ticked.append((fight, fight_result))
    return ticked
