"""A result, from a button on the round page or from the full form."""

import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import chain
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.results import FightResult, version
from tournaments.engine.rules import ZERO
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Fight, Result
from tournaments.forms.base import Form, PointsField
from tournaments.presenters.result_codes import code_of

BY_SCORE = "score"  # the row's score boxes were changed, and no button was pressed
PLAYED: dict[str, Result] = {"a": "a", "b": "b", "draw": "draw"}
WITHOUT_SCORE = {
    "a-forfeit": FightResult("a", forfeit=True),
    "b-forfeit": FightResult("b", forfeit=True),
    "neither": FightResult("neither", forfeit=True),
    # An intentional draw is reported as 0–0–3.
    "agreed": FightResult("draw", score=(ZERO, ZERO), drawn_games=3),
    "clear": FightResult(),
}
_GAMES = re.compile(r"(?P<a>[0-9])–(?P<b>[0-9])")
_OTHER_SIDE = {"a": "b", "b": "a"}


def by_score(score: tuple[Decimal, Decimal], drawn_games: int = 0) -> FightResult:
    score_a, score_b = score
    result: Result = "draw"
    if score_a != score_b:
        result = "a" if score_a > score_b else "b"
    return FightResult(result, score=score, drawn_games=drawn_games)


def result_from_code(code: str) -> FightResult | None:
    """What one button says by itself."""
    games = _GAMES.fullmatch(code)
    if games:
        return by_score((Decimal(games["a"]), Decimal(games["b"])))
    if code in PLAYED:
        return FightResult(PLAYED[code])
    return WITHOUT_SCORE.get(code)


def mirrored_fields(posted: Mapping[str, Any]) -> dict[str, str]:
    """The same result, for the fight with its sides flipped."""
    code = posted.get("result", "")
    games = _GAMES.fullmatch(code)
    if games:
        code = f"{games['b']}–{games['a']}"
    return {
        "result": _OTHER_SIDE.get(code, code),
        "score_a": posted.get("score_b", ""),
        "score_b": posted.get("score_a", ""),
    }


def _was_chosen(fight: Fight) -> bool:
    """Whether the result did not follow from the score. A score typed later must then agree with it."""
    if fight.result is None or fight.forfeit:
        return False
    return fight.score is None or by_score(fight.score).result != fight.result


class ResultForm(Form):
    result = forms.CharField(max_length=20, error_messages={"required": _("Choose a result.")})
    score_a = PointsField(MAX_SCORE, required=False)
    score_b = PointsField(MAX_SCORE, required=False)
    drawn_games = forms.IntegerField(label=_("Drawn games"), min_value=0, max_value=99, required=False)
    seen = forms.CharField(max_length=20, required=False)

    @staticmethod
    def initial_for(fight: Fight) -> dict[str, Any]:
        score_a, score_b = map(number_text, fight.score) if fight.score else ("", "")
        return {
            "result": code_of(fight),
            "score_a": score_a,
            "score_b": score_b,
            "drawn_games": fight.drawn_games or None,
            "seen": version(fight),
        }

    def clean(self) -> None:
        if self.errors:
            return
        data = self.cleaned_data
        takes_score = data["result"] == BY_SCORE or data["result"] in PLAYED
        has_one_score = (data["score_a"] is None) != (data["score_b"] is None)
        if takes_score and has_one_score:
            raise forms.ValidationError(gettext("Enter both scores, or neither."))
        if not takes_score and result_from_code(data["result"]) is None:
            raise forms.ValidationError(gettext("Choose a result."))

    def result_for(self, fight: Fight) -> FightResult:
        data = self.cleaned_data
        code = data["result"]
        drawn_games = data["drawn_games"] or 0
        score = None if data["score_a"] is None else (data["score_a"], data["score_b"])
        if code in PLAYED:
            return FightResult(PLAYED[code], score=score, drawn_games=drawn_games)
        if code != BY_SCORE:
            return result_from_code(code) or FightResult()
        if score is None:
            return FightResult(fight.result, fight.forfeit)
        if _was_chosen(fight) and data["seen"] == version(fight):
            return FightResult(fight.result, score=score, drawn_games=drawn_games)
        return by_score(score, drawn_games)

    @property
    def problem(self) -> str:
        """All errors as one text, each said once."""
        errors = chain.from_iterable(self.errors.values())
        return " ".join(dict.fromkeys(map(str, errors)))


class CorrectionForm(ResultForm):
    """For a closed round. It is posted twice: for the preview, and then with what becomes of later rounds."""

    later = forms.CharField(required=False, strip=False)

    @property
    def is_confirmed(self) -> bool:
        return bool(self.cleaned_data["later"])

    @property
    def undoes_later_rounds(self) -> bool:
        return bool(self.cleaned_data["later"] == "undo")


class ReportForm(ResultForm):
    """A competitor's report. It names its fight, since the page may be one of an earlier round."""

    fight = forms.CharField(required=False, strip=False)
