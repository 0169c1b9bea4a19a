"""Team fights, bout by bout: what follows from the calls on a score sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from tournaments.engine.event import VACANT, Bout, Event, Fight, Result, Stage, Team
from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.engine.rules import ZERO, Rules, Side
from tournaments.engine.verdicts import Verdict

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


def positions(rules: Rules, stage: Stage) -> int:
    """How many ordinary bouts a fight has. A bout after those is a daihyōsen."""
    return 0 if stage == "playoffs" else rules.team_size


def _leader(a: object, b: object) -> Result:
    return "draw" if a == b else "a" if a > b else "b"  # type: ignore[operator]


def bout_state(bout: Bout, rules: Rules, deciding: bool = False) -> BoutState:
    """A bout goes to the first to two points; a deciding one to the first point."""
    kendo = rules.scoring == "kendo"
    needed = 2 if kendo and not deciding else 1
    points: dict[Side, list[str]] = {"a": [], "b": []}
    fouls: dict[Side, int] = {"a": 0, "b": 0}
    over = VACANT in (bout.a, bout.b)
    if over and bout.a != bout.b:
        points["b" if bout.a == VACANT else "a"] = ["fusensho"] * needed
    for call in bout.calls:
        if over:
            raise Refusal(gettext_noop("This bout is over. Undo its last entry to change it."))
        if call not in (_KENDO_CALLS if kendo else _BOARD_CALLS):
            raise Refusal(gettext_noop("“%(call)s” cannot be entered on this score sheet."), call=call[:20])
        side: Side = "a" if call.startswith("a:") else "b"
        kind = call[2:]
        if call == TIME:
            over = True
        elif kind == "hansoku":
            fouls[side] += 1
            points[OTHER[side]] += ["hansoku"] * (fouls[side] % 2 == 0)
        elif kind == "fusensho":
            points = {side: ["fusensho"] * needed, OTHER[side]: []}
        else:
            points[side].append(kind)
        over = over or max(map(len, points.values())) >= needed
    score = Decimal(len(points["a"])), Decimal(len(points["b"]))
    result = _leader(*score) if over else None
    if result == "draw" and deciding:
        raise Refusal(gettext_noop("This one cannot be drawn. Enter the winner."))
    if result == "draw" and not kendo and bout.calls:
        score = Decimal("0.5"), Decimal("0.5")
    return BoutState(result, points, fouls, score)


class Sheet(NamedTuple):
    bouts: tuple[Bout, ...]
    states: list[BoutState]
    positions: int
    wins: tuple[int, int]
    score: tuple[Decimal, Decimal]
    verdict: Verdict

    @property
    def running(self) -> int | None:
        return next((index for index, state in enumerate(self.states) if state.result is None), None)


def read_sheet(bouts: Sequence[Bout], rules: Rules, stage: Stage) -> Sheet:
    """More bouts won, then more points, else a draw. Where a draw will not do, a deciding bout is added."""
    if rules.scoring == "games":
        raise Refusal(gettext_noop("A match of games has no score sheet."))
    count = positions(rules, stage)
    states = [bout_state(bout, rules) for bout in bouts[:count]]
    wins_a, wins_b = (sum(state.result == side for state in states) for side in SIDES)
    score = sum((state.score[0] for state in states), ZERO), sum((state.score[1] for state in states), ZERO)
    finished = all(state.result for state in states)
    result = _leader((wins_a, score[0]), (wins_b, score[1])) if finished else None
    shown = tuple(bouts[:count])
    if result == "draw" and stage != "rounds":
        decider = bouts[count] if len(bouts) > count else Bout()
        shown += (decider,)
        states.append(bout_state(decider, rules, deciding=True))
        result = states[-1].result
    verdict = Verdict(result, score=score if result and count else None)
    return Sheet(shown, states, count, (wins_a, wins_b), score, verdict)


def fighters(team: Team) -> tuple[str, ...]:
    """An entry without members fights for itself."""
    return team.members or (team.name,)


def _last_lineup(event: Event, team: Team) -> list[str]:
    size = event.rules.team_size
    for round_ in reversed((*event.rounds, *event.cut)):
        for fight in round_.fights:
            if fight.bouts and team.id in (fight.a, fight.b):
                return [bout.a if team.id == fight.a else bout.b for bout in fight.bouts[:size]]
    named = fighters(team) if size == 1 else team.members
    return [*named, *[""] * size][:size]


def sheet_of(event: Event, stage: Stage, fight: Fight) -> Sheet:
    """A fight without a sheet starts from each team's last line-up."""
    bouts = fight.bouts
    if not bouts and stage != "playoffs":
        lineups = (_last_lineup(event, event.team[team]) for team in (fight.a, fight.b))
        bouts = tuple(Bout(a, b) for a, b in zip(*lineups, strict=True))
    return read_sheet(bouts, event.rules, stage)


@dataclass(slots=True)
class Fighter:
    name: str
    team: int
    rank: int = 0
    bouts: int = 0
    won: int = 0
    made: Decimal = ZERO
    conceded: Decimal = ZERO

    @property
    def merit(self) -> tuple[int, Decimal, Decimal]:
        return self.won, self.made, -self.conceded


def individual_ranking(event: Event) -> list[Fighter]:
    """By bouts won, points made, then fewest conceded. A daihyōsen does not count."""
    found: dict[tuple[int, str], Fighter] = {}
    for fight in (fight for round_ in (*event.rounds, *event.cut) for fight in round_.fights):
        for bout in fight.bouts[: event.rules.team_size]:
            state = bout_state(bout, event.rules)
            for index, (team, name) in enumerate(((fight.a, bout.a), (fight.b, bout.b))):
                if state.result and name not in ("", VACANT):
                    fighter = found.setdefault((team, name), Fighter(name, team))
                    fighter.bouts += 1
                    fighter.won += state.result == SIDES[index]
                    fighter.made += state.score[index]
                    fighter.conceded += state.score[1 - index]
    ranking = sorted(found.values(), key=lambda fighter: fighter.merit, reverse=True)
    for index, fighter in enumerate(ranking):
        level = index and fighter.merit == ranking[index - 1].merit
        fighter.rank = ranking[index - 1].rank if level else index + 1
    return ranking
