"""A team fight's score sheet."""

from typing import TypedDict

from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrOrPromise

from tournaments.engine.actions.sheets import possible_fighters
from tournaments.engine.results import FightResult, version
from tournaments.engine.rules import Side
from tournaments.engine.scoring.bouts import SIDES, TARGETS, TIME, BoutState, Sheet, position_names, positions
from tournaments.engine.scoring.lineups import sheet_of
from tournaments.engine.text import number_text
from tournaments.engine.tournament import VACANT, Fight, Fighter, Result, StageKey, TournamentState
from tournaments.engine.wording.readings import result_sentence
from tournaments.engine.wording.vocabulary import WORDS
from tournaments.presenters.fights import FightLine, fight_line, where_text
from tournaments.presenters.text import say, words


class Mark(TypedDict):
    """A kind of point by its name, and as it is written on a paper sheet."""

    kind: StrOrPromise
    sign: StrOrPromise


class Corner(TypedDict):
    """One side of a bout."""

    side: Side
    value: str  # the fighter, as the line-up form posts it
    choices: list[tuple[str, str]]  # the value and name of each who could fight here
    name: str
    marks: list[Mark]
    foul: bool  # one that has not yet given the opponent a point
    won: bool


class BoutView(TypedDict):
    index: str
    position: str
    deciding: bool
    a: Corner
    b: Corner
    corners: tuple[Corner, Corner]
    result: Result | None
    level: bool
    calls: tuple[str, ...]


class Totals(TypedDict):
    a: str
    b: str


class SheetView(TypedDict):
    fight: FightLine
    where: str
    version: str
    kendo: bool
    bouts: list[BoutView]
    running: BoutView | None
    has_calls: bool
    last_call: str
    has_positions: bool
    wins: Totals
    score: Totals
    fight_result: str
    overruled: bool  # the result was entered directly, and the sheet says otherwise
    without_sheet: bool  # there is a result, and no call was ever made
    started: bool


_MARKS = {
    "men": Mark(kind=gettext_lazy("Men"), sign=gettext_lazy("M")),
    "kote": Mark(kind=gettext_lazy("Kote"), sign=gettext_lazy("K")),
    "do": Mark(kind=gettext_lazy("Do"), sign=gettext_lazy("D")),
    "tsuki": Mark(kind=gettext_lazy("Tsuki"), sign=gettext_lazy("T")),
    "hansoku": Mark(kind=gettext_lazy("Hansoku"), sign=gettext_lazy("H")),
    "fusensho": Mark(kind=gettext_lazy("Fusenshō"), sign="○"),
    "win": Mark(kind=gettext_lazy("Win"), sign="1"),
}
TARGET_NAMES = {target: _MARKS[target]["kind"] for target in TARGETS}


def call_choices(state: TournamentState) -> dict[str, str]:
    """Everything that a call can be corrected to, with its name."""
    is_kendo = state.rules.scoring == "kendo"
    kinds = (*TARGETS, "hansoku", "fusensho") if is_kendo else ("win",)
    sport = words(state)
    choices = {}
    for side in SIDES:
        side_name = sport["side_a"] if side == "a" else sport["side_b"]
        for kind in kinds:
            choices[f"{side}:{kind}"] = f"{side_name}: {_MARKS[kind]['kind']}"
    choices[TIME] = gettext("Time") if is_kendo else gettext("Draw")
    return choices


def bout_names(state: TournamentState, stage: StageKey) -> list[str]:
    """Of each position, and then of the deciding bout."""
    ordinary = position_names(state.rules)[: positions(state.rules, stage)]
    deciding = WORDS[state.rules.words].playoff
    return [gettext(name) for name in (*ordinary, deciding)]


def sheet_view(state: TournamentState, stage: StageKey, fight: Fight) -> SheetView:
    sheet = sheet_of(state, stage, fight)
    bouts = _bout_views(state, stage, fight, sheet)
    wins_a, wins_b = sheet.wins
    score_a, score_b = sheet.score
    has_result = fight.result is not None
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
        "wins": {"a": str(wins_a), "b": str(wins_b)},
        "score": {"a": number_text(score_a), "b": number_text(score_b)},
        "fight_result": say(result_sentence(state, fight)) if has_result else "",
        "overruled": has_result and FightResult.of(fight) != sheet.fight_result,
        "without_sheet": has_result and not any(bout.calls for bout in fight.bouts),
        "started": any(bout_state.result or any(bout_state.score) for bout_state in sheet.states),
    }


def _bout_views(state: TournamentState, stage: StageKey, fight: Fight, sheet: Sheet) -> list[BoutView]:
    names = bout_names(state, stage)
    possible_a = possible_fighters(state.team[fight.a], sheet, side=0)
    possible_b = possible_fighters(state.team[fight.b], sheet, side=1)
    views = []
    for index, bout in enumerate(sheet.bouts):
        bout_state = sheet.states[index]
        fighter_a, fighter_b = bout.fighters
        score_a, score_b = bout_state.score
        a = _corner(bout_state, "a", fighter_a, possible_a)
        b = _corner(bout_state, "b", fighter_b, possible_b)
        view: BoutView = {
            "index": str(index),
            "position": names[index],
            "deciding": index >= sheet.positions,
            "a": a,
            "b": b,
            "corners": (a, b),
            "result": bout_state.result,
            "level": score_a == score_b,
            "calls": bout.calls,
        }
        views.append(view)
    return views


def _corner(bout_state: BoutState, side: Side, fighter: Fighter, possible: list[Fighter]) -> Corner:
    return {
        "side": side,
        "value": _form_value(fighter),
        "choices": [(_form_value(each), each.name) for each in possible],
        "name": gettext("Empty position") if fighter.name == VACANT else fighter.name,
        "marks": [_MARKS[kind] for kind in bout_state.points[side]],
        "foul": bout_state.fouls[side] % 2 == 1,
        "won": bout_state.result == side,
    }


def _form_value(fighter: Fighter) -> str:
    return f"{fighter.member}:{fighter.name}" if fighter.is_named else fighter.name


def _last_call(state: TournamentState, sheet: Sheet) -> str:
    if sheet.last_called is None:
        return ""
    call = sheet.bouts[sheet.last_called].calls[-1]
    return call_choices(state)[call]
