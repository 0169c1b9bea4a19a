"""A team fight's score sheet."""

from django.utils.translation import gettext, gettext_lazy

from tournaments.engine.actions.sheets import possible_fighters
from tournaments.engine.results import Verdict, version
from tournaments.engine.rules import Side
from tournaments.engine.scoring.bouts import (
    SIDES,
    TARGETS,
    TIME,
    BoutState,
    Sheet,
    position_names,
    positions,
    sheet_of,
)
from tournaments.engine.text import number_text
from tournaments.engine.tournament import VACANT, Event, Fight, Fighter, Stage
from tournaments.engine.wording.readings import verdict_name
from tournaments.engine.wording.vocabulary import WORDS
from tournaments.presenters.fights import fight_line, where_text
from tournaments.presenters.standings import Context
from tournaments.presenters.text import say, words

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


def call_choices(event: Event) -> dict[str, str]:
    """Everything that a call can be corrected to, with its name."""
    kendo, sport = event.rules.scoring == "kendo", words(event)
    kinds = (*TARGETS, "hansoku", "fusensho") if kendo else ("win",)
    choices = {
        f"{side}:{kind}": f"{sport[f'side_{side}']}: {_MARKS[kind][0]}" for side in SIDES for kind in kinds
    }
    return {**choices, TIME: gettext("Time") if kendo else gettext("Draw")}


def bout_names(event: Event, stage: Stage) -> list[str]:
    """Of each position, and then of the deciding bout."""
    ordinary = position_names(event.rules)[: positions(event.rules, stage)]
    return [*map(gettext, ordinary), gettext(WORDS[event.rules.words].playoff)]


def _choice(fighter: Fighter) -> str:
    return f"{fighter.member}:{fighter.name}" if fighter.is_named else fighter.name


def _corner(state: BoutState, side: Side, fighter: Fighter, possible: list[Fighter]) -> Context:
    return {
        "side": side,
        "value": _choice(fighter),
        "choices": [(_choice(each), each.name) for each in possible],
        "name": gettext("Empty position") if fighter.name == VACANT else fighter.name,
        "marks": [{"kind": _MARKS[kind][0], "sign": _MARKS[kind][1]} for kind in state.points[side]],
        "foul": state.fouls[side] % 2 == 1,
        "won": state.result == side,
    }


def _last_call(event: Event, sheet: Sheet) -> str:
    return "" if sheet.last_called is None else call_choices(event)[sheet.bouts[sheet.last_called].calls[-1]]


def sheet_view(event: Event, stage: Stage, fight: Fight) -> Context:
    sheet = sheet_of(event, stage, fight)
    names = bout_names(event, stage)
    of_a = possible_fighters(event.team[fight.a], sheet, 0)
    of_b = possible_fighters(event.team[fight.b], sheet, 1)
    bouts: list[Context] = []
    for index, (bout, state) in enumerate(zip(sheet.bouts, sheet.states, strict=True)):
        a, b = _corner(state, "a", bout.fighters[0], of_a), _corner(state, "b", bout.fighters[1], of_b)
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
                "calls": bout.calls,
            }
        )
    return {
        "fight": fight_line(event, fight),
        "where": where_text(event, fight.table),
        "version": version(fight),
        "kendo": event.rules.scoring == "kendo",
        "bouts": bouts,
        "running": None if sheet.running is None else bouts[sheet.running],
        "has_calls": any(bout.calls for bout in sheet.bouts),
        "last_call": _last_call(event, sheet),
        "has_positions": sheet.positions > 0,
        "wins": list(map(str, sheet.wins)),
        "score": list(map(number_text, sheet.score)),
        "verdict": say(verdict_name(event, fight)) if fight.result else "",
        "overruled": bool(fight.result) and Verdict.of(fight) != sheet.verdict,
        "without_sheet": bool(fight.result) and not any(bout.calls for bout in fight.bouts),
        "started": any(state.result or any(state.score) for state in sheet.states),
    }
