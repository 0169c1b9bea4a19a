"""A team fight's score sheet."""

from django.utils.translation import gettext, gettext_lazy

from tournaments.engine.actions.sheets import possible_fighters
from tournaments.engine.results import FightResult, version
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
from tournaments.engine.tournament import VACANT, Fight, Fighter, StageKey, TournamentState
from tournaments.engine.wording.readings import result_sentence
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


def call_choices(state: TournamentState) -> dict[str, str]:
    """Everything that a call can be corrected to, with its name."""
    kendo, sport = state.rules.scoring == "kendo", words(state)
    kinds = (*TARGETS, "hansoku", "fusensho") if kendo else ("win",)
    choices = {
        f"{side}:{kind}": f"{sport[f'side_{side}']}: {_MARKS[kind][0]}" for side in SIDES for kind in kinds
    }
    return {**choices, TIME: gettext("Time") if kendo else gettext("Draw")}


def bout_names(state: TournamentState, stage: StageKey) -> list[str]:
    """Of each position, and then of the deciding bout."""
    ordinary = position_names(state.rules)[: positions(state.rules, stage)]
    return [*map(gettext, ordinary), gettext(WORDS[state.rules.words].playoff)]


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


def _last_call(state: TournamentState, sheet: Sheet) -> str:
    return "" if sheet.last_called is None else call_choices(state)[sheet.bouts[sheet.last_called].calls[-1]]


def sheet_view(state: TournamentState, stage: StageKey, fight: Fight) -> Context:
    sheet = sheet_of(state, stage, fight)
    names = bout_names(state, stage)
    of_a = possible_fighters(state.team[fight.a], sheet, 0)
    of_b = possible_fighters(state.team[fight.b], sheet, 1)
    bouts: list[Context] = []
    for index, (bout, bout_state) in enumerate(zip(sheet.bouts, sheet.states, strict=True)):
        a, b = (
            _corner(bout_state, "a", bout.fighters[0], of_a),
            _corner(bout_state, "b", bout.fighters[1], of_b),
        )
        bouts.append(
            {
                "index": str(index),
                "position": names[index],
                "deciding": index >= sheet.positions,
                "a": a,
                "b": b,
                "corners": (a, b),
                "result": bout_state.result,
                "level": bout_state.score[0] == bout_state.score[1],
                "calls": bout.calls,
            }
        )
    return {
        "fight": fight_line(state, fight),
        "where": where_text(state, fight.table),
        "version": version(fight),
        "kendo": state.rules.scoring == "kendo",
        "bouts": bouts,
        "running": None if sheet.running is None else bouts[sheet.running],
        "has_calls": any(bout.calls for bout in sheet.bouts),
        "last_call": _last_call(state, sheet),
        "has_positions": sheet.positions > 0,
        "wins": list(map(str, sheet.wins)),
        "score": list(map(number_text, sheet.score)),
        "verdict": say(result_sentence(state, fight)) if fight.result else "",
        "overruled": bool(fight.result) and FightResult.of(fight) != sheet.fight_result,
        "without_sheet": bool(fight.result) and not any(bout.calls for bout in fight.bouts),
        "started": any(bout_state.result or any(bout_state.score) for bout_state in sheet.states),
    }
