"""Team fights, bout by bout: what follows from the calls on a score sheet."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from tournaments.engine.results import FightResult
from tournaments.engine.rules import ZERO, Rules, Side
from tournaments.engine.stages import STAGES
from tournaments.engine.tournament import (
    VACANT,
    Bout,
    Result,
    StageKey,
)
from tournaments.engine.wording.messages import Refusal, gettext_noop

TARGETS = ("men", "kote", "do", "tsuki")
TIME = "time"  # ends the bout; hikiwake if it is level
SIDES: tuple[Side, Side] = ("a", "b")
OTHER: dict[str, Side] = {"a": "b", "b": "a"}
# "a:men" is a point for a, "a:hansoku" a foul by a, and "a:fusensho" a win by default for a.
_KENDO_CALLS = {TIME, *(f"{side}:{call}" for side in SIDES for call in (*TARGETS, "hansoku", "fusensho"))}
_BOARD_CALLS = {TIME, "a:win", "b:win"}

_FIRST, _MIDDLE = (gettext_noop("Senpō"), gettext_noop("Jihō")), gettext_noop("Chūken")
_FROM_THE_CAPTAIN = (
    *(gettext_noop("Taishō"), gettext_noop("Fukushō"), gettext_noop("Sanshō"), gettext_noop("Yonshō")),
    *(gettext_noop("Goshō"), gettext_noop("Rokushō"), gettext_noop("Nanashō")),
)


class BoutIsOver(Refusal):
    pass


class BoutState(NamedTuple):
    result: Result | None  # None while it goes on
    points: dict[Side, list[str]]  # each point by its kind
    fouls: dict[Side, int]
    score: tuple[Decimal, Decimal]


def position_names(rules: Rules) -> list[str]:
    """The first two and the middle one have names of their own. The rest count back from the captain."""
    size = rules.team_size
    if rules.scoring != "kendo" or size == 1:
        return [str(number) for number in range(1, size + 1)]
    first = _FIRST[: size - 1]
    names = [*first, *reversed(_FROM_THE_CAPTAIN[: size - len(first)])]
    if size % 2:
        names[size // 2] = _MIDDLE
    return names


def positions(rules: Rules, stage: StageKey) -> int:
    """How many ordinary bouts a fight has. A bout after those is a daihyōsen."""
    return 0 if STAGES[stage].fights_are_single_bouts else rules.team_size


def _leader(a: tuple[Decimal | int, ...], b: tuple[Decimal | int, ...]) -> Result:
    """Each side's figures, the weightiest first."""
    if a == b:
        return "draw"
    return "a" if a > b else "b"


def bout_state(bout: Bout, rules: Rules, deciding: bool = False) -> BoutState:
    """A kendo bout goes to the first to two points; a deciding one, or a game on a board, to the first."""
    is_kendo = rules.scoring == "kendo"
    needed = 2 if is_kendo and not deciding else 1
    possible_calls = _KENDO_CALLS if is_kendo else _BOARD_CALLS
    points: dict[Side, list[str]] = {"a": [], "b": []}
    fouls: dict[Side, int] = {"a": 0, "b": 0}

    is_over = VACANT in (bout.a, bout.b)
    if is_over and bout.a != bout.b:
        present: Side = "b" if bout.a == VACANT else "a"
        points[present] = ["fusensho"] * needed
    for call in bout.calls:
        if is_over:
            raise BoutIsOver(gettext_noop("This bout is over. Undo its last entry to change it."))
        if call not in possible_calls:
            raise Refusal(gettext_noop("“%(call)s” cannot be entered on this score sheet."), call=call[:20])
        if call != TIME:
            _count_call(call, points, fouls, needed)
        is_over = call == TIME or needed in (len(points["a"]), len(points["b"]))

    score_a, score_b = Decimal(len(points["a"])), Decimal(len(points["b"]))
    result = _leader((score_a,), (score_b,)) if is_over else None
    if result == "draw" and deciding:
        raise Refusal(gettext_noop("This one cannot be drawn. Enter the winner."))
    if result == "draw" and not is_kendo and bout.calls:
        score_a = score_b = Decimal("0.5")
    return BoutState(result, points, fouls, (score_a, score_b))


def _count_call(call: str, points: dict[Side, list[str]], fouls: dict[Side, int], needed: int) -> None:
    prefix, _, kind = call.partition(":")
    side: Side = "a" if prefix == "a" else "b"
    if kind == "hansoku":
        fouls[side] += 1
        if fouls[side] % 2 == 0:
            points[OTHER[side]].append("hansoku")
    elif kind == "fusensho":
        # The points that either has already made stand.
        points[side] += ["fusensho"] * (needed - len(points[side]))
    else:
        points[side].append(kind)


class Sheet(NamedTuple):
    bouts: tuple[Bout, ...]
    states: list[BoutState]
    positions: int
    wins: tuple[int, int]
    score: tuple[Decimal, Decimal]
    fight_result: FightResult

    @property
    def running(self) -> int | None:
        return next((index for index, state in enumerate(self.states) if state.result is None), None)

    @property
    def last_called(self) -> int | None:
        """The bout whose last call Undo takes back: the running one, or the nearest before it that has any."""
        reached = len(self.bouts) if self.running is None else self.running + 1
        return next((index for index in reversed(range(reached)) if self.bouts[index].calls), None)


def read_sheet(bouts: Sequence[Bout], rules: Rules, stage: StageKey) -> Sheet:
    if rules.scoring == "games":
        raise Refusal(gettext_noop("A match of games has no score sheet."))
    return add_up(bouts, rules, positions(rules, stage), allows_draws=STAGES[stage].allows_draws)


def add_up(bouts: Sequence[Bout], rules: Rules, count: int, *, allows_draws: bool) -> Sheet:
    """More bouts won, then more points, else a draw. Where a draw will not do, a deciding bout is added."""
    states = [bout_state(bout, rules) for bout in bouts[:count]]
    wins_a = wins_b = 0
    score_a = score_b = ZERO
    for state in states:
        made_by_a, made_by_b = state.score
        score_a += made_by_a
        score_b += made_by_b
        wins_a += state.result == "a"
        wins_b += state.result == "b"
    is_finished = all(state.result for state in states)
    result = _leader((wins_a, score_a), (wins_b, score_b)) if is_finished else None
    score = score_a, score_b

    shown = tuple(bouts[:count])
    if result == "draw" and not allows_draws:
        decider = bouts[count] if len(bouts) > count else Bout()
        shown += (decider,)
        states.append(bout_state(decider, rules, deciding=True))
        result = states[-1].result
    fight_result = FightResult(result, score=score if result and count else None)
    return Sheet(shown, states, count, (wins_a, wins_b), score, fight_result)
