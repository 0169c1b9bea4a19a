"""What a score sheet posts: a call, an undo, the correction of one call, or the line-up."""

from django import forms
from django.http import QueryDict

from tournaments.engine.actions import sheets
from tournaments.engine.actions.lookup import find_fight, find_round
from tournaments.engine.actions.results import Pair
from tournaments.engine.scoring.bouts import sheet_of
from tournaments.engine.tournament import Fighter, RoundKey, TournamentState
from tournaments.engine.wording.messages import Conflict, Refusal, gettext_noop


def _fighter(choice: str) -> Fighter:
    """From "3:Aiko", the member's id and name."""
    member, _, name = choice.partition(":")
    return Fighter(name, int(member)) if member.isdecimal() and len(member) < 10 else Fighter(choice)


class SheetForm(forms.Form):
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
        data, fight = self.cleaned_data, (state, self.key, self.pair)
        seen, position, closed = data["seen"], data["position"] or 0, self.even_if_closed
        current = find_fight(find_round(state, self.key), *self.pair)
        sheet = sheet_of(state, self.key.stage, current)
        # The page may lag behind entries that were waiting before this one, which its version cannot tell.
        if data["undo"]:
            if sheet.last_called is None:
                raise Refusal(gettext_noop("There is no call to take back."))
            return sheets.make_call(*fight, sheet.last_called, None, seen, even_if_closed=closed)
        if data["call"]:
            if position != sheet.running:
                raise Refusal(gettext_noop("This was tapped for a bout that is not the one being fought."))
            return sheets.make_call(*fight, position, data["call"], seen, even_if_closed=closed)
        if data["index"] is not None:
            shown = tuple(data["shown"].split())
            if position >= len(sheet.bouts) or sheet.bouts[position].calls[: len(shown)] != shown:
                raise Conflict(gettext_noop("The calls of this bout have changed. Look at them again."))
            replacement = data["replacement"] or None
            return sheets.correct_call(
                *fight, position, data["index"], replacement, seen, even_if_closed=closed
            )
        fighters = [(_fighter(a), _fighter(b)) for a, b in self.lineups]
        return sheets.set_lineups(*fight, fighters, seen, even_if_closed=closed)
