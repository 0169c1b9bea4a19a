"""Team fights, bout by bout: what follows from the calls on a score sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from tournaments.engine.members import fighters_of
from tournaments.engine.results import FightResult
from tournaments.engine.rules import ZERO, Rules, Side
from tournaments.engine.stages import STAGES, stage_of
from tournaments.engine.tournament import (
    VACANT,
    Bout,
    Fight,
    Fighter,
    Result,
    Round,
    StageKey,
    Team,
    TournamentState,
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


def team_fight_rounds(tournament: TournamentState) -> list[Round]:
    """Those in which whole teams fight, and not one representative each."""
    return [round_ for key, round_ in tournament.all_rounds() if not stage_of(key).fights_are_single_bouts]


def _last_lineup(tournament: TournamentState, team: Team) -> list[Fighter] | None:
    for round_ in reversed(team_fight_rounds(tournament)):
        for fight in round_.fights:
            if fight.bouts and team.id in (fight.a, fight.b):
                side = 0 if team.id == fight.a else 1
                return [bout.fighters[side] for bout in fight.bouts[: tournament.rules.team_size]]
    return None


def _listed_lineup(team: Team, size: int) -> list[Fighter]:
    if size == 1:
        return fighters_of(team)[:1]
    members = iter(fighters_of(team))
    listed = [Fighter(VACANT) if name == VACANT else next(members) for name in team.members[:size]]
    return listed + [Fighter()] * (size - len(listed))


def default_lineup(tournament: TournamentState, team: Team) -> list[Fighter]:
    """As last time. A position stays empty, and so is lost, only if no member is free to take it."""
    lineup = _last_lineup(tournament, team) or _listed_lineup(team, tournament.rules.team_size)
    available = fighters_of(team)
    free = [fighter for fighter in available if fighter not in lineup]
    if not team.member and tournament.rules.team_size > 1:
        return [Fighter() if fighter.name == VACANT else fighter for fighter in lineup]

    def successor(fighter: Fighter) -> Fighter:
        if fighter in available:
            return fighter
        if free:
            return free.pop(0)
        return fighter if fighter.name == VACANT else Fighter()

    return [successor(fighter) for fighter in lineup]


def sheet_of(tournament: TournamentState, stage: StageKey, fight: Fight) -> Sheet:
    """A fight without a sheet starts from each team's last line-up."""
    bouts = fight.bouts
    if not bouts and not STAGES[stage].fights_are_single_bouts:
        lineup_a = default_lineup(tournament, tournament.team[fight.a])
        lineup_b = default_lineup(tournament, tournament.team[fight.b])
        bouts = tuple(Bout().with_fighters(a, b) for a, b in zip(lineup_a, lineup_b, strict=True))
    return read_sheet(bouts, tournament.rules, stage)


@dataclass(slots=True)
class FighterRecord:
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


_Records = dict[tuple[int, int | str], FighterRecord]  # by team, and by the member's id or else their name


def _count_bout(
    found: _Records, team: int, fighter: Fighter, won: bool, made: Decimal, conceded: Decimal
) -> None:
    if not fighter.is_named:
        return
    record = found.setdefault((team, fighter.member or fighter.name), FighterRecord(fighter.name, team))
    record.bouts += 1
    record.won += won
    record.made += made
    record.conceded += conceded


def _counted_bouts(
    tournament: TournamentState, fight: Fight
) -> Iterator[tuple[Bout, Result, tuple[Decimal, Decimal]]]:
    """Each finished bout, with its result and score. One a side, the fight's own result has the last word."""
    for bout in fight.bouts[: tournament.rules.team_size]:
        state = bout_state(bout, tournament.rules)
        if tournament.rules.team_size == 1 and fight.result:
            agrees = state.result == fight.result and not fight.forfeit
            yield bout, fight.result, fight.score or (state.score if agrees else (ZERO, ZERO))
        elif state.result:
            yield bout, state.result, state.score


def individual_ranking(tournament: TournamentState) -> list[FighterRecord]:
    """By bouts won, points made, then fewest conceded. A daihyōsen does not count."""
    found: _Records = {}
    for round_ in team_fight_rounds(tournament):
        for fight in round_.fights:
            for bout, result, (score_a, score_b) in _counted_bouts(tournament, fight):
                fighter_a, fighter_b = bout.fighters
                _count_bout(found, fight.a, fighter_a, result == "a", score_a, score_b)
                _count_bout(found, fight.b, fighter_b, result == "b", score_b, score_a)
    ranking = sorted(found.values(), key=lambda record: record.merit, reverse=True)
    above = None
    for place, record in enumerate(ranking, 1):
        record.rank = above.rank if above and above.merit == record.merit else place
        above = record
    return ranking
