"""A team fight's score sheet."""

from django.utils.translation import gettext, gettext_lazy

from tournaments.engine.bouts import TARGETS, BoutState, fighters, position_names, sheet_of
from tournaments.engine.event import VACANT, Event, Fight, Stage
from tournaments.engine.rules import Side
from tournaments.engine.text import number_text
from tournaments.engine.verdicts import Verdict, verdict_name, version
from tournaments.engine.words import WORDS
from tournaments.presenters.fights import fight_line, where_text
from tournaments.presenters.standings import Context
from tournaments.presenters.text import say

# Each kind of point by its name, and as it is written on a paper sheet.
_MARKS = {
    "men": (gettext_lazy("Men"), gettext_lazy("M")),
    "kote": (gettext_lazy("Kote"), gettext_lazy("K")),
    "do": (gettext_lazy("Do"), gettext_lazy("D")),
    "tsuki": (gettext_lazy("Tsuki"), gettext_lazy("T")),
    "hansoku": (gettext_lazy("Hansoku"), gettext_lazy("H")),
    "fusensho": (gettext_lazy("Fusenshō"), "○"),
    "win": (gettext_lazy("Win"), "1"),
}
TARGET_NAMES = {target: _MARKS[target][0] for target in TARGETS}


def _corner(state: BoutState, side: Side, name: str, choices: list[str]) -> Context:
    return {
        "side": side,
        "value": name,
        "choices": choices,
        "name": gettext("Empty position") if name == VACANT else name,
        "marks": [{"kind": _MARKS[kind][0], "sign": _MARKS[kind][1]} for kind in state.points[side]],
        "foul": state.fouls[side] % 2 == 1,
        "won": state.result == side,
    }


def sheet_view(event: Event, stage: Stage, fight: Fight) -> Context:
    sheet = sheet_of(event, stage, fight)
    decider = gettext(WORDS[event.rules.words].playoff)
    names = [*map(gettext, position_names(event.rules)[: sheet.positions]), decider]
    choices = [
        [
            name
            for name in dict.fromkeys(
                [*fighters(event.team[team]), *((bout.a, bout.b)[index] for bout in sheet.bouts)]
            )
            if name not in ("", VACANT)
        ]
        for index, team in enumerate((fight.a, fight.b))
    ]
    bouts: list[Context] = []
    for index, (bout, state) in enumerate(zip(sheet.bouts, sheet.states, strict=True)):
        a, b = _corner(state, "a", bout.a, choices[0]), _corner(state, "b", bout.b, choices[1])
        bouts.append(
            {
                "index": str(index),
                "position": names[index],
                "deciding": index >= sheet.positions,
                "a": a,
                "b": b,
                "corners": (a, b),
                "result": state.result,
                "level": state.score[0] == state.score[1],
                "has_calls": bool(bout.calls),
            }
        )
    return {
        "fight": fight_line(event, fight),
        "where": where_text(event, fight.table),
        "version": version(fight),
        "kendo": event.rules.scoring == "kendo",
        "bouts": bouts,
        "running": None if sheet.running is None else bouts[sheet.running],
        "last_called": next((bout for bout in reversed(bouts) if bout["has_calls"]), None),
        "has_positions": sheet.positions > 0,
        "wins": list(map(str, sheet.wins)),
        "score": list(map(number_text, sheet.score)),
        "verdict": say(verdict_name(event, fight)) if fight.result else "",
        "overruled": bool(fight.result and fight.bouts) and Verdict.of(fight) != sheet.verdict,
        "started": any(state.result or any(state.score) for state in sheet.states),
    }
