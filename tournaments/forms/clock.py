"""The buttons of the round clock."""

from django import forms

_EXTENSION_MINUTES = 5


class ClockForm(forms.Form):
    """It has no page to show errors on, so what it cannot read is left for `run_clock` to refuse."""

    command = forms.CharField(required=False, strip=False)
    minutes = forms.RegexField(r"\A[0-9]{1,9}\Z", required=False)

    def chosen_command(self) -> str:
        return self._cleaned("command")

    def chosen_minutes(self) -> int:
        """Only Start has a box for them."""
        if "minutes" not in self.data:
            return _EXTENSION_MINUTES
        return int(self._cleaned("minutes") or 0)

    def _cleaned(self, name: str) -> str:
        return "" if name in self.errors else str(self.cleaned_data[name])
