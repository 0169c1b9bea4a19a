"""A result, from a button on the round page or from the full form."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.engine.event import Fight, Result
from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.rules import ZERO
from tournaments.engine.text import number_text
from tournaments.engine.verdicts import Verdict, version
from tournaments.forms.base import Form, PointsField

PLAYED: dict[str, Result] = {"a": "a", "b": "b", "draw": "draw"}
WITHOUT_SCORE = {
    "a-forfeit": Verdict("a", forfeit=True),
    "b-forfeit": Verdict("b", forfeit=True),
    "neither": Verdict("neither", forfeit=True),
    "agreed": Verdict("draw", score=(ZERO, ZERO), drawn_games=3),  # an intentional draw is reported as 0–0–3
    "clear": Verdict(),
}
_GAMES = re.compile(r"([0-9])–([0-9])")


def by_score(score: tuple[Decimal, Decimal], drawn_games: int = 0) -> Verdict:
    result: Result = "draw" if score[0] == score[1] else "a" if score[0] > score[1] else "b"
    return Verdict(result, score=score, drawn_games=drawn_games)


def verdict_from_code(code: str) -> Verdict | None:
    """What one button says by itself."""
    if games := _GAMES.fullmatch(code):
        return by_score((Decimal(games[1]), Decimal(games[2])))
    return Verdict(PLAYED[code]) if code in PLAYED else WITHOUT_SCORE.get(code)


def code_of(fight: Fight) -> str:
    if fight.forfeit and fight.result != "neither":
        return f"{fight.result}-forfeit"
    return fight.result or "clear"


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
        code, a, b, drawn = data["result"], data["score_a"], data["score_b"], data["drawn_games"] or 0
        takes_score = code == "score" or code in PLAYED
        if takes_score and ((a is None) != (b is None) or (a is None and code == "score")):
            raise forms.ValidationError(gettext("Enter both scores, or neither."))
        if code == "score":
            verdict: Verdict | None = by_score((a, b), drawn)
        elif code in PLAYED:
            verdict = Verdict(PLAYED[code], score=None if a is None else (a, b), drawn_games=drawn)
        else:
            verdict = verdict_from_code(code)
        if verdict is None:
            raise forms.ValidationError(gettext("Choose a result."))
        self.verdict = verdict

    @property
    def problem(self) -> str:
        return " ".join(dict.fromkeys(str(error) for errors in self.errors.values() for error in errors))
