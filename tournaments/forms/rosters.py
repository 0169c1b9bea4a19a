"""Lists of names: pasted, or uploaded and previewed."""

import base64
import binascii
import zlib
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.engine.actions.entries import add_teams, not_yet_entered
from tournaments.engine.event import Event, Team
from tournaments.engine.limits import MAX_FILE_BYTES, MAX_NAME_LENGTH
from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.formats.reading import check_size
from tournaments.formats.roster import ROLES, Grid, Layout, Roster, grid_from_text, guess_layout, read_roster
from tournaments.forms.base import GRANTED_BYES, ActionForm, Form, LinesField
from tournaments.presenters.text import say

NAMES_HELP = _("One on each line, with a rating after it if you like. You can also paste from a spreadsheet.")


class PastedTeamsField(LinesField):
    def clean(self, value: Any) -> tuple[Team, ...]:
        text = super().clean(value)
        if not text.strip():
            self.validate("")
            return ()
        try:
            grid = grid_from_text(text)
            roster = read_roster(grid, guess_layout(grid))
        except Refusal as refusal:
            raise forms.ValidationError(say(refusal.message)) from None
        twice = gettext(
            "%(name)s is on line %(first_line)s and again on line %(line)s. Remove one, or tell them apart."
        )
        if roster.repeats:
            raise forms.ValidationError([twice % repeat._asdict() for repeat in roster.repeats[:10]])
        return roster.teams


class _Newcomers(ActionForm):
    missed = forms.ChoiceField(label=_("Rounds already played"), choices=GRANTED_BYES, required=False)

    @property
    def is_late(self) -> bool:
        return self.event.published_rounds > 0


class AddTeamsForm(_Newcomers):
    names = PastedTeamsField(label=_("Names"), rows=4, help_text=NAMES_HELP)

    def apply(self, event: Event) -> Event:
        return add_teams(event, self.cleaned_data["names"], self.cleaned_data["missed"] or "zero")


class UploadForm(Form):
    """A file travels on in a hidden field until its preview is accepted, so that nothing is stored before."""

    file = forms.FileField(label=_("File"), required=False)
    text = LinesField(label=_("Or paste the list"), required=False)
    carried = forms.CharField(required=False)
    name = forms.CharField(max_length=MAX_NAME_LENGTH, required=False)

    def content(self) -> bytes:
        data = self.cleaned_data
        if data["carried"]:
            try:
                content = zlib.decompressobj().decompress(
                    base64.b64decode(data["carried"]), MAX_FILE_BYTES + 1
                )
            except (binascii.Error, ValueError, zlib.error):
                content = b""
        else:
            # The mark spares pasted text any guess at its encoding.
            content = (
                data["file"].read()
                if data["file"]
                else data["text"].strip("\r\n") and data["text"].encode("utf-8-sig")
            )
        if not content:
            raise Refusal(gettext_noop("Choose a file first."))
        check_size(content)
        return content

    @staticmethod
    def carry(content: bytes) -> str:
        return base64.b64encode(zlib.compress(content, 1)).decode()


class LayoutForm(_Newcomers):
    """What each column means. It starts from the guess, and the organiser has the last word."""

    header = forms.TypedChoiceField(label=_("Headings"), coerce=int, empty_value=None, required=False)
    rating_in_name = forms.BooleanField(label=_("A number after a name is a rating"), required=False)

    def __init__(self, posted: Any, event: Event, grid: Grid) -> None:
        self.grid = grid
        if "role_0" not in posted:
            guess = guess_layout(grid)
            roles = {f"role_{index}": role for index, role in enumerate(guess.roles)}
            posted = {"header": guess.header, "rating_in_name": guess.rating_in_name, **roles}
        super().__init__(posted, event)
        header: Any = self.fields["header"]
        header.choices = [("", gettext("There are none"))] + [
            (index, f"{row.line}: {' · '.join(row.cells)[:50]}") for index, row in enumerate(grid.rows[:30])
        ]
        choices = [(role, gettext(label)) for role, label in ROLES.items()]
        for column in range(grid.width):
            sample = [cell[:24] for row in grid.rows[:4] if (cell := row.cell(column))]
            label = gettext("Column %(number)s") % {"number": column + 1}
            field = forms.ChoiceField(label=label, choices=choices)
            field.help_text = " · ".join(sample)
            self.fields[f"role_{column}"] = field

    def role_fields(self) -> list[forms.BoundField]:
        return [self[f"role_{column}"] for column in range(self.grid.width)]

    def roster(self) -> Roster:
        data = self.cleaned_data
        roles = tuple(data[field.name] for field in self.role_fields())
        return read_roster(self.grid, Layout(data["header"], roles, data["rating_in_name"]))

    def apply(self, event: Event) -> Event:
        return add_teams(
            event, not_yet_entered(event, self.roster().teams), self.cleaned_data["missed"] or "zero"
        )
