"""Creating a tournament, and changing its settings."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from tournaments.engine import limits
from tournaments.engine.actions.entries import add_teams, listed_team_size
from tournaments.engine.actions.settings import change_rules, rename_tournament
from tournaments.engine.checks.tournament import check_bye_worth, check_rules
from tournaments.engine.rules import (
    CHAIN,
    Points,
    Rules,
    automatic_rounds,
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


def rounds_advice(teams: int, rounds: int | None) -> dict[str, str]:
    if teams < 2:
        return {}
    automatic, round_robin = automatic_rounds(teams), teams - 1 + teams % 2
    advice = ngettext(
        "%(teams)s entries need %(rounds)s round to find a winner. One or two more separate the lower places better.",
        "%(teams)s entries need %(rounds)s rounds to find a winner. One or two more separate the lower places better.",
        automatic,
    ) % {"teams": teams, "rounds": automatic}
    if rounds and rounds > round_robin:
        warning = gettext("This forces rematches: everyone has met everyone after round %(number)s.")
        return {"advice": advice, "warning": warning % {"number": round_robin}}
    return {"advice": advice}


def with_seed(rules: Rules) -> Rules:
    return replace(rules, seed=new_seed()) if rules.pairing == "random" and not rules.seed else rules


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
        points = {kind: data[kind] for kind in Points._fields if data.get(kind) is not None}
        return replace(
            base,
            rounds=data.get("rounds"),
            points=base.points._replace(bye=None)._replace(**points),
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
        rules = self.common_rules(rules_for_new_tournament(self.cleaned_data.get("preset", "kendo")))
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

    _PLAIN = (
        *("pairing", "words", "scoring", "initial_side", "sides", "clubs_apart", "drafts", "third_place"),
        *("clubs_apart_first", "baku", "best_of", "areas", "critical_places"),
    )

    def __init__(self, data: Any, state: TournamentState, visibility: str) -> None:
        rules = state.rules
        initial: dict[str, Any] = {
            **{name: getattr(rules, name) for name in (*self._PLAIN, "rounds", "avoid_repeats", "team_size")},
            **{
                kind: number_text(value)
                for kind, value in rules.points._asdict().items()
                if value is not None
            },
            **{f"tie_break_{index}": key for index, key in enumerate(rules.tie_breaks)},
            **state.details._asdict(),
            "name": state.name,
            "visibility": visibility,
            "top_cut": rules.top_cut or None,
        }
        super().__init__(data, state, initial=initial)
        self.fields["bye"].widget.attrs["placeholder"] = gettext("A win")
        choices = [
            ("", "–"),
            *((key, f"{gettext(rule.name)} ({rule.short})") for key, rule in TIE_BREAKS.items()),
        ]
        self._chain = [f"tie_break_{index}" for index in range(max(6, len(rules.tie_breaks) + 1))]
        for number, name in enumerate(self._chain, 1):
            label = gettext("Tie-break %(number)s") % {"number": number}
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    def was_changed(self, name: str) -> bool:
        """The order of the tie-breaks is one value."""
        return any(each in self.changed_data for each in (self._chain if name in self._chain else [name]))

    def chain_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._chain]

    def detail_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in Details._fields]

    def apply(self, state: TournamentState) -> TournamentState:
        data = self.cleaned_data
        rules = replace(
            self.common_rules(state.rules),
            tie_breaks=tuple(filter(None, (data[name] for name in self._chain))),
            **{name: data[name] for name in self._PLAIN},
        )
        details = Details(*(clean_text(data[name]) for name in Details._fields))
        return change_rules(
            replace(rename_tournament(state, data["name"]), details=details), with_seed(rules)
        )
