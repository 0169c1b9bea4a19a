from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext_lazy

from tournaments.engine.limits import MAX_POINTS
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.labels import BYE_NAMES, LABELS
from tournaments.engine.wording.messages import Refusal
from tournaments.presenters.text import say

# A bye by the pairing is the one kind that an organiser cannot grant.
GRANTED_BYES = [(kind, gettext_lazy(name)) for kind, name in reversed(BYE_NAMES.items()) if kind != "pairing"]


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Form(forms.Form):
    """Fields named like a setting take its label."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            if field.label is None and name in LABELS:
                field.label = gettext_lazy(LABELS[name])


class ActionForm(Form):
    """A form that changes a tournament."""

    def __init__(self, data: Any, state: TournamentState, **kwargs: Any) -> None:
        self.state = state
        super().__init__(data, **kwargs)

    def apply(self, state: TournamentState) -> TournamentState:
        raise NotImplementedError


class MergingForm(forms.BaseForm):
    """Saves only the fields that the user changed, so that a page left open cannot put back old values."""

    def __getitem__(self, name: str) -> forms.BoundField:
        bound = super().__getitem__(name)
        bound.field.show_hidden_initial = True
        return bound

    def was_changed(self, name: str) -> bool:
        return name in self.changed_data

    def clean(self) -> None:
        for name, field in self.fields.items():
            if name in self.cleaned_data and not self.was_changed(name):
                current = field.prepare_value(self[name].initial)
                self.cleaned_data[name] = field.clean(current)
        super().clean()


@contextmanager
def refusals_shown_on(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, say(refusal.message))


class PointsField(forms.DecimalField):
    """Takes 0.5, 0,5 and ½ alike. A number input would take only one of them, depending on the browser."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, limit: int = MAX_POINTS, **kwargs: Any) -> None:
        super().__init__(min_value=-limit, max_value=limit, decimal_places=2, **kwargs)

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            value = value.strip().replace(",", ".").replace("½", ".5").replace("−", "-")
        number = super().to_python(value)
        # Django checks this only later, after comparing with the initial value, which "sNaN" does not survive.
        if number is not None and not number.is_finite():
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return number


class LinesField(forms.CharField):
    def __init__(self, rows: int = 6, placeholder: Any = "", **kwargs: Any) -> None:
        attrs = {"rows": rows, "placeholder": placeholder, "spellcheck": "false"}
        super().__init__(widget=forms.Textarea(attrs), strip=False, **kwargs)
