"""What can be done to one team."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.engine import limits
from tournaments.engine.actions import attendance, entries, settings
from tournaments.engine.rules import TITLES
from tournaments.engine.tournament import Adjustment, Team, TournamentState
from tournaments.formats.pairing_lines import find_typed
from tournaments.forms.base import GRANTED_BYES, ActionForm, Form, LinesField, MergingForm, PointsField


class MembersField(LinesField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            rows=4,
            required=False,
            help_text=_(
                "One on each line, in fighting order, then reserves. A dash leaves a position empty."
            ),
            **kwargs,
        )

    def prepare_value(self, value: Any) -> Any:
        if value is None or isinstance(value, str):
            return value
        return "\n".join(value)

    def clean(self, value: Any) -> tuple[str, ...]:
        return tuple(line for line in super().clean(value).splitlines() if line.strip())


class NameField(forms.CharField):
    """A team, typed with the help of the page's list of names."""

    widget = forms.TextInput({"list": "names", "autocomplete": "off"})


class EntryForm(Form):
    name = forms.CharField(max_length=limits.MAX_NAME_LENGTH)
    club = forms.CharField(max_length=limits.MAX_NAME_LENGTH, required=False)
    rating = forms.IntegerField(min_value=0, max_value=limits.MAX_RATING, required=False)
    members = MembersField()


class TeamForm(ActionForm):
    def __init__(self, data: Any, state: TournamentState, team: Team, prefix: str) -> None:
        self.team = team
        super().__init__(data, state, prefix=prefix, initial=team._asdict())


class DetailsForm(MergingForm, EntryForm, TeamForm):
    table = forms.IntegerField(
        min_value=1, max_value=limits.MAX_TABLE, required=False, help_text=_("From the next round on.")
    )
    title = forms.CharField(max_length=20, required=False, help_text=", ".join(TITLES))
    fide_id = forms.CharField(max_length=20, required=False)
    federation = forms.CharField(max_length=20, required=False)
    sex = forms.CharField(max_length=20, required=False, help_text="m, w")
    born = forms.CharField(max_length=20, required=False, help_text="1990/12/31")

    other_people = forms.BooleanField(
        label=_("A changed name is another person"),
        required=False,
        help_text=_("Otherwise it is a correction: the member keeps their bouts."),
    )

    def clean_title(self) -> str:
        title: str = self.cleaned_data["title"]
        return title.upper() if title.upper() in TITLES else title

    def apply(self, state: TournamentState) -> TournamentState:
        fields = dict(self.cleaned_data)
        corrections = not fields.pop("other_people")
        return entries.edit_team(state, self.team.id, corrections=corrections, **fields)


class SeedForm(TeamForm):
    seed = forms.IntegerField(label=_("Seed"), min_value=1, max_value=limits.MAX_TEAMS)

    def __init__(self, data: Any, state: TournamentState, team: Team, prefix: str) -> None:
        super().__init__(data, state, team, prefix)
        self.initial = {"seed": state.teams.index(team) + 1}

    def apply(self, state: TournamentState) -> TournamentState:
        return entries.move_team(state, self.team.id, self.cleaned_data["seed"])


class WithdrawForm(TeamForm):
    forfeit = forms.BooleanField(required=False)

    def apply(self, state: TournamentState) -> TournamentState:
        return attendance.withdraw_team(state, self.team.id, forfeit=self.cleaned_data["forfeit"])


class ReinstateForm(TeamForm):
    reopen = forms.BooleanField(required=False)

    def apply(self, state: TournamentState) -> TournamentState:
        return attendance.reinstate_team(state, self.team.id, reopen=self.cleaned_data["reopen"])


class OpponentField(forms.RegexField):
    """A team's id, "bye", or "waits" for neither."""

    widget = forms.HiddenInput

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(r"^(waits|bye|[0-9]{1,9})$", **kwargs)

    def clean(self, value: Any) -> Any:
        choice = super().clean(value) or "waits"
        return int(choice) if choice.isdecimal() else choice


class PlayForm(TeamForm):
    opponent = OpponentField()

    def apply(self, state: TournamentState) -> TournamentState:
        return attendance.join_round(state, self.team.id, self.cleaned_data["opponent"])


class RemoveForm(TeamForm):
    def apply(self, state: TournamentState) -> TournamentState:
        return entries.remove_team(state, self.team.id)


class AbsenceForm(TeamForm):
    round = forms.TypedChoiceField(label=_("Round"), coerce=int)
    kind = forms.ChoiceField(
        label=_("Absence"), choices=[*GRANTED_BYES, ("", _("Not absent"))], required=False, initial="zero"
    )
    opponent = OpponentField(required=False)

    def __init__(self, data: Any, state: TournamentState, team: Team, prefix: str) -> None:
        super().__init__(data, state, team, prefix)
        field: Any = self.fields["round"]
        name = gettext("Round %(number)s")
        rounds = [(number, name % {"number": number}) for number in range(1, state.planned_rounds + 1)]
        field.choices = [("", "–"), *rounds]
        field.initial = state.published_rounds + 1

    def apply(self, state: TournamentState) -> TournamentState:
        data = self.cleaned_data
        kind = data["kind"] or None
        return attendance.set_absence(state, self.team.id, data["round"], kind, data["opponent"])


class AdjustForm(TeamForm):
    points = PointsField(help_text=_("Negative for a penalty."))
    reason = forms.CharField(
        label=_("Reason"), max_length=limits.MAX_REASON_LENGTH, help_text=_("Shown to everyone.")
    )

    def apply(self, state: TournamentState) -> TournamentState:
        return settings.adjust_points(state, self.team.id, **self.cleaned_data)


class LiftForm(TeamForm):
    points = PointsField()
    reason = forms.CharField(required=False)
    round = forms.IntegerField()

    def apply(self, state: TournamentState) -> TournamentState:
        return settings.lift_adjustment(state, Adjustment(self.team.id, **self.cleaned_data))


class ApartForm(TeamForm):
    other = NameField(label=_("Keep apart from"))

    def apply(self, state: TournamentState) -> TournamentState:
        other = find_typed(state, self.cleaned_data["other"])
        return settings.keep_apart(state, self.team.id, other)


class LetMeetForm(TeamForm):
    other = forms.IntegerField()

    def apply(self, state: TournamentState) -> TournamentState:
        return settings.let_meet(state, self.team.id, self.cleaned_data["other"])


TEAM_FORMS: dict[str, type[TeamForm]] = {
    "details": DetailsForm,
    "seed": SeedForm,
    "withdraw": WithdrawForm,
    "reinstate": ReinstateForm,
    "play": PlayForm,
    "remove": RemoveForm,
    "absence": AbsenceForm,
    "adjust": AdjustForm,
    "lift": LiftForm,
    "apart": ApartForm,
    "meet": LetMeetForm,
}
