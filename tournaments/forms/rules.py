"""Creating a tournament, and changing its settings."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.engine import limits
from tournaments.engine.actions.entries import add_teams, listed_team_size
from tournaments.engine.actions.settings import change_rules, rename_tournament
from tournaments.engine.checks.tournament import check_bye_worth, check_rules
from tournaments.engine.pairing.systems import system_of
from tournaments.engine.rules import (
    CHAIN,
    Points,
    Rules,
    chain_led_by,
    rules_for_new_tournament,
)
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.text import clean_text, number_text
from tournaments.engine.tournament import Details, TournamentState
from tournaments.engine.wording.labels import CHOICES
from tournaments.forms.base import ActionForm, Form, MergingForm, PointsField
from tournaments.forms.rosters import NAMES_HELP, PastedTeamsField
from tournaments.models import Tournament
from tournaments.services.tournaments import new_seed

PRESET_CHOICES = [
    ("kendo", _("Kendo and team sports")),
    ("club", _("Club chess, darts, board games")),
    ("cards", _("Card games")),
    ("fide", _("Chess by FIDE’s rules")),
]
# Settings that are stored just as the field of the same name gives them.
_PLAIN_SETTINGS = (
    "pairing",
    "words",
    "scoring",
    "initial_side",
    "sides",
    "clubs_apart",
    "clubs_apart_first",
    "drafts",
    "third_place",
    "baku",
    "best_of",
    "areas",
    "critical_places",
)
_LEAST_TIE_BREAK_FIELDS = 6


def with_seed(rules: Rules) -> Rules:
    if system_of(rules).needs_random_seed and not rules.seed:
        return replace(rules, seed=new_seed())
    return rules


def _choice(name: str) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(value, _(label)) for value, label in CHOICES[name].items()])


class _CommonFields(Form):
    name = forms.CharField(max_length=limits.MAX_NAME_LENGTH)
    visibility = forms.ChoiceField(
        label=_("Who can see it"), choices=Tournament.Visibility.choices, required=False
    )
    rounds = forms.IntegerField(
        min_value=1,
        max_value=limits.MAX_ROUNDS,
        required=False,
        widget=forms.NumberInput({"placeholder": _("Automatic")}),
    )
    win = PointsField(label=_("Win"), required=False)
    draw = PointsField(label=_("Draw"), required=False)
    loss = PointsField(label=_("Loss"), required=False)
    bye = PointsField(label=_("Bye"), required=False)
    avoid_repeats = forms.BooleanField(required=False, initial=True)
    team_size = forms.IntegerField(min_value=1, max_value=limits.MAX_TEAM_SIZE, required=False)
    top_cut = forms.IntegerField(
        min_value=2,
        max_value=limits.MAX_TOP_CUT,
        required=False,
        widget=forms.NumberInput({"placeholder": _("No knockout")}),
    )

    def common_rules(self, base: Rules) -> Rules:
        data = self.cleaned_data
        typed = {kind: data[kind] for kind in Points._fields if data.get(kind) is not None}
        # An empty bye field means that a bye is worth a win, whatever it was worth before.
        points = base.points._replace(bye=None)._replace(**typed)
        return replace(
            base,
            rounds=data.get("rounds"),
            points=points,
            avoid_repeats=data.get("avoid_repeats", True),
            team_size=data.get("team_size") or 1,
            top_cut=data.get("top_cut") or 0,
        )


class NewTournamentForm(_CommonFields):
    preset = forms.ChoiceField(
        label=_("Kind of event"), choices=PRESET_CHOICES, initial="kendo", widget=forms.RadioSelect
    )
    names = PastedTeamsField(
        label=_("Names"),
        rows=9,
        placeholder="Alice 1850\nBob\nChiyo 1720",
        help_text=NAMES_HELP,
        required=False,
    )
    tie_break = forms.ChoiceField(
        label=_("Leading tie-break"),
        choices=[
            ("", _("As usual for this kind of event")),
            *((key, _(TIE_BREAKS[key].name)) for key in CHAIN),
        ],
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["team_size"].widget.attrs["placeholder"] = gettext("From the list")

    def clean_names(self) -> Any:
        if len(self.cleaned_data["names"]) == 1:
            raise forms.ValidationError(gettext("One name is not enough: a tournament needs at least two."))
        return self.cleaned_data["names"]

    def rules(self) -> Rules:
        """From as much as is valid so far, so that the form can show what it will come to."""
        preset = rules_for_new_tournament(self.cleaned_data.get("preset", "kendo"))
        rules = self.common_rules(preset)
        if not self.cleaned_data.get("team_size") and rules.scoring != "games":
            rules = replace(rules, team_size=listed_team_size(self.cleaned_data.get("names", ())))
        leader = self.cleaned_data.get("tie_break")
        return replace(rules, tie_breaks=chain_led_by(leader)) if leader else rules

    def new_tournament(self) -> TournamentState:
        rules = with_seed(self.rules())
        check_rules(rules)
        check_bye_worth(rules)
        return add_teams(TournamentState(self.cleaned_data["name"], rules), self.cleaned_data["names"])


class SettingsForm(MergingForm, _CommonFields, ActionForm):
    pairing = _choice("pairing")
    words = _choice("words")
    scoring = _choice("scoring")
    initial_side = _choice("initial_side")
    sides = forms.BooleanField(required=False)
    clubs_apart = forms.BooleanField(required=False)
    clubs_apart_first = forms.BooleanField(required=False)
    drafts = forms.BooleanField(required=False)
    third_place = forms.BooleanField(required=False)
    baku = forms.BooleanField(required=False)
    best_of = forms.IntegerField(min_value=1, max_value=limits.MAX_BEST_OF)
    areas = forms.IntegerField(
        min_value=0,
        max_value=limits.MAX_AREAS,
        help_text=_("Pairings are dealt to them in turn. 0 gives each its own table."),
    )
    critical_places = forms.IntegerField(
        min_value=0,
        max_value=limits.MAX_CRITICAL_PLACES,
        help_text=_("A tie within this many places is played off. 0 lets places be shared."),
    )
    city = forms.CharField(required=False)
    federation = forms.CharField(required=False)
    start = forms.CharField(required=False)
    end = forms.CharField(required=False)
    chief_arbiter = forms.CharField(required=False)
    deputy_arbiter = forms.CharField(required=False)
    time_control = forms.CharField(required=False)

    def __init__(self, data: Any, state: TournamentState, visibility: str) -> None:
        super().__init__(data, state, initial=_settings_of(state) | {"visibility": visibility})
        self.fields["bye"].widget.attrs["placeholder"] = gettext("A win")
        self._chain = self._add_chain_fields()

    def _add_chain_fields(self) -> list[str]:
        """Their names. There is always one to spare, so that the chain can grow."""
        choices = [("", "–")]
        choices += [(key, f"{gettext(rule.name)} ({rule.short})") for key, rule in TIE_BREAKS.items()]
        count = max(_LEAST_TIE_BREAK_FIELDS, len(self.state.rules.tie_breaks) + 1)
        names = [f"tie_break_{index}" for index in range(count)]
        for number, name in enumerate(names, 1):
            label = gettext("Tie-break %(number)s") % {"number": number}
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)
        return names

    def was_changed(self, name: str) -> bool:
        """The order of the tie-breaks is one value."""
        together = self._chain if name in self._chain else [name]
        return any(each in self.changed_data for each in together)

    def chain_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._chain]

    def detail_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in Details._fields]

    def apply(self, state: TournamentState) -> TournamentState:
        data = self.cleaned_data
        rules = replace(
            self.common_rules(state.rules),
            tie_breaks=tuple(data[name] for name in self._chain if data[name]),
            **{name: data[name] for name in _PLAIN_SETTINGS},
        )
        details = Details(**{name: clean_text(data[name]) for name in Details._fields})
        renamed = rename_tournament(state, data["name"])
        return change_rules(replace(renamed, details=details), with_seed(rules))


def _settings_of(state: TournamentState) -> dict[str, Any]:
    """By the names of their fields in `SettingsForm`."""
    rules = state.rules
    values = {
        "name": state.name,
        "rounds": rules.rounds,
        "avoid_repeats": rules.avoid_repeats,
        "team_size": rules.team_size,
        "top_cut": rules.top_cut or None,
        **state.details._asdict(),
    }
    for name in _PLAIN_SETTINGS:
        values[name] = getattr(rules, name)
    for kind, points in rules.points._asdict().items():
        if points is not None:
            values[kind] = number_text(points)
    for index, key in enumerate(rules.tie_breaks):
        values[f"tie_break_{index}"] = key
    return values
