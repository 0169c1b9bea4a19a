"""What a score sheet posts: a call, an undo, the correction of one call, or the line-up."""

from django import forms
from django.http import QueryDict

from tournaments.engine.actions import sheets
from tournaments.engine.actions.lookup import find_fight, find_round
from tournaments.engine.actions.results import Pair
from tournaments.engine.scoring.bouts import Sheet
from tournaments.engine.scoring.lineups import sheet_of
from tournaments.engine.tournament import Fighter, RoundKey, TournamentState
from tournaments.engine.wording.messages import Conflict, Refusal, gettext_noop


def _fighter(choice: str) -> Fighter:
    """From "3:Aiko", the member's id and name."""
    member, _, name = choice.partition(":")
    if member.isdecimal() and len(member) < 10:
        return Fighter(name=name, member=int(member))
    return Fighter(name=choice)


class SheetForm(forms.Form):
    """A page may lag behind calls that were waiting in the outbox, which the version in `seen` cannot tell.

    So each change is also checked against the sheet as it stands.
    """

    seen = forms.CharField(required=False)
    position = forms.IntegerField(min_value=0, required=False)
    call = forms.CharField(required=False)
    undo = forms.BooleanField(required=False)
    index = forms.IntegerField(min_value=0, required=False)  # of the call that is corrected
    shown = forms.CharField(required=False)  # the bout's calls, as the page listed them
    replacement = forms.CharField(required=False)

    def __init__(self, posted: QueryDict, key: RoundKey, pair: Pair, *, even_if_closed: bool) -> None:
        super().__init__(posted)
        self.lineups = list(zip(posted.getlist("a"), posted.getlist("b"), strict=False))
        self.key = key
        self.pair = pair
        self.even_if_closed = even_if_closed

    def apply(self, state: TournamentState) -> TournamentState:
        if not self.is_valid():
            raise Refusal(gettext_noop("The score sheet does not fit the team size."))
        fight = find_fight(find_round(state, self.key), *self.pair)
        sheet = sheet_of(state, self.key.stage, fight)
        if self.cleaned_data["undo"]:
            return self._undo(state, sheet)
        if self.cleaned_data["call"]:
            return self._call(state, sheet)
        if self.cleaned_data["index"] is not None:
            return self._correct(state, sheet)
        return self._set_lineups(state)

    @property
    def names_an_earlier_call(self) -> bool:
        return "undo" in self.data or "index" in self.data

    @property
    def _position(self) -> int:
        return self.cleaned_data["position"] or 0

    def _undo(self, state: TournamentState, sheet: Sheet) -> TournamentState:
        if sheet.last_called is None:
            raise Refusal(gettext_noop("There is no call to take back."))
        return self._make_call(state, sheet.last_called, None)

    def _call(self, state: TournamentState, sheet: Sheet) -> TournamentState:
        if self._position != sheet.running:
            raise Refusal(gettext_noop("This was tapped for a bout that is not the one being fought."))
        return self._make_call(state, self._position, self.cleaned_data["call"])

    def _make_call(self, state: TournamentState, position: int, call: str | None) -> TournamentState:
        seen = self.cleaned_data["seen"]
        return sheets.make_call(
            state, self.key, self.pair, position, call, seen, even_if_closed=self.even_if_closed
        )

    def _correct(self, state: TournamentState, sheet: Sheet) -> TournamentState:
        position = self._position
        shown = tuple(self.cleaned_data["shown"].split())
        if position >= len(sheet.bouts) or sheet.bouts[position].calls[: len(shown)] != shown:
            raise Conflict(gettext_noop("The calls of this bout have changed. Look at them again."))
        return sheets.correct_call(
            state,
            self.key,
            self.pair,
            position,
            index=self.cleaned_data["index"],
            call=self.cleaned_data["replacement"] or None,
            seen=self.cleaned_data["seen"],
            even_if_closed=self.even_if_closed,
        )

    def _set_lineups(self, state: TournamentState) -> TournamentState:
        fighters = [(_fighter(a), _fighter(b)) for a, b in self.lineups]
        seen = self.cleaned_data["seen"]
        return sheets.set_lineups(
            state, self.key, self.pair, fighters, seen, even_if_closed=self.even_if_closed
        )
