"""The rules in force, for the public."""

from typing import TypedDict

from django.utils.translation import gettext

from tournaments.engine.rules import Rules
from tournaments.engine.tournament import Adjustment, Amendment, TournamentState
from tournaments.engine.wording.history import rule_changes
from tournaments.engine.wording.labels import LABELS, setting_text
from tournaments.engine.wording.messages import Message
from tournaments.presenters.standings import Column, columns, signed
from tournaments.presenters.text import say

_ALWAYS_SHOWN = ("points", "pairing", "avoid_repeats", "sides")
_SHOWN_WHEN_SET = ("clubs_apart", "clubs_apart_first", "baku", "areas", "top_cut", "third_place")


class Fact(TypedDict):
    label: str
    text: str


class AmendmentView(TypedDict):
    round: int
    lines: list[Message]


class AdjustmentLine(TypedDict):
    name: str
    points: str
    reason: str


class RulesView(TypedDict):
    facts: list[Fact]
    columns: list[Column]
    amendments: list[AmendmentView]
    adjustments: list[AdjustmentLine]


def rules_view(state: TournamentState) -> RulesView:
    return {
        "facts": _facts(state),
        "columns": columns(state),
        "amendments": [_amendment(amendment) for amendment in state.amendments],
        "adjustments": [adjustment_line(state, adjustment) for adjustment in state.adjustments],
    }


def adjustment_line(state: TournamentState, adjustment: Adjustment) -> AdjustmentLine:
    return {
        "name": state.label[adjustment.team],
        "points": signed(adjustment.points),
        "reason": adjustment.reason,
    }


def _amendment(amendment: Amendment) -> AmendmentView:
    return {"round": amendment.round, "lines": list(rule_changes(amendment.before, amendment.after))}


def _facts(state: TournamentState) -> list[Fact]:
    texts = {"rounds": str(state.planned_rounds)}
    for name in _settings_shown(state.rules):
        texts[name] = say(setting_text(name, getattr(state.rules, name)))
    for name, text in state.details._asdict().items():
        if text:
            texts[name] = text
    return [{"label": gettext(LABELS[name]), "text": text} for name, text in texts.items()]


def _settings_shown(rules: Rules) -> list[str]:
    names = list(_ALWAYS_SHOWN)
    names += [name for name in _SHOWN_WHEN_SET if getattr(rules, name)]
    if rules.team_size > 1:
        names.append("team_size")
    if rules.scoring == "games":
        names.append("best_of")
    return names
