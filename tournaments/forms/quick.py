"""The page that needs no account."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.base import Form, LinesField
from tournaments.forms.rosters import NAMES_HELP, PastedTeamsField
from tournaments.forms.rules import PRESET_CHOICES, NewTournamentForm


class QuickForm(Form):
    """The set-up of the page that needs no account."""

    preset = forms.ChoiceField(label=_("Kind of event"), choices=PRESET_CHOICES, initial="club")
    rounds = NewTournamentForm.base_fields["rounds"]
    names = PastedTeamsField(
        label=_("Names"), rows=8, placeholder="Ana 1850\nBen\nCy 1720", help_text=NAMES_HELP, required=False
    )
    results = LinesField(
        label=_("Results so far"),
        placeholder="Ana - Dee 1-0\nBen - Eli ½-½\nCy bye",
        help_text=_("Only if you have already played. The next round is paired from these."),
        required=False,
    )
