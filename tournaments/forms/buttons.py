"""Forms that are posted by a button in a list, and are never shown with errors."""

from typing import Any

from django import forms
from django.http import QueryDict

from tournaments.engine.actions import attendance, entries
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.services.changes import Action
from tournaments.services.tournaments import new_seed

_MOST_DIGITS = 9  # so that every database can hold the number


def whole_number(text: str | None) -> int | None:
    if text and text.isascii() and text.isdecimal() and len(text) <= _MOST_DIGITS:
        return int(text)
    return None


class NumberOrNoneField(forms.Field):
    def clean(self, value: Any) -> int | None:
        return whole_number(value)


class RawTextField(forms.Field):
    """The service that stores the text cleans it, and refuses it in its own words."""

    def clean(self, value: Any) -> str:
        return value or ""


class ButtonForm(forms.Form):
    """Always valid: a value that cannot be read counts as not given."""

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.full_clean()

    def pressed(self, button: str) -> bool:
        """A button's value may be empty."""
        return button in self.data


class ShareForm(ButtonForm):
    do = RawTextField()
    subject = NumberOrNoneField()  # a link or a co-organiser
    label = RawTextField()
    area = NumberOrNoneField()
    cap = RawTextField()
    # Where it was posted from: a team's page, or a section of the share page.
    team = NumberOrNoneField()
    section = RawTextField()

    def clean_subject(self) -> int:
        return self.cleaned_data["subject"] or 0

    def places(self) -> int | None:
        """None for no limit, which a mistyped number must not be taken for."""
        typed = self.cleaned_data["cap"].strip()
        places = whole_number(typed)
        if typed and places is None:
            raise Refusal(gettext_noop("The number of places is a whole number, or empty for no limit."))
        return places


class RegistrationsForm(ButtonForm):
    approve = NumberOrNoneField()  # empty for all who have a place
    decline = NumberOrNoneField()


class ReorderForm(ButtonForm):
    order = RawTextField()  # "TEAM:SEED", "shuffle" or "rating"

    def action(self) -> Action | None:
        order = self.cleaned_data["order"]
        if order == "shuffle":
            return lambda state: entries.shuffle_teams(state, new_seed())
        if order == "rating":
            return entries.seed_by_rating
        team_text, _, seed_text = order.partition(":")
        team = whole_number(team_text)
        seed = whole_number(seed_text)
        if team is None or seed is None:
            return None
        return lambda state: entries.move_team(state, team, seed)


class CheckInForm(ButtonForm):
    arrived = NumberOrNoneField()
    gone = NumberOrNoneField()

    def action(self) -> Action | None:
        is_here = self.pressed("arrived")
        team = self.cleaned_data["arrived" if is_here else "gone"]
        if team is None:
            return None
        return lambda state: attendance.check_in(state, team, is_here)


class CopyForm(ButtonForm):
    name = RawTextField()


class ApiTokenForm(ButtonForm):
    token = RawTextField()  # the name of a new one
    revoke = NumberOrNoneField()
