"""Keeping a score sheet. In a closed round it can be put right, but the result is corrected by itself."""

from collections.abc import Sequence
from contextlib import suppress

from tournaments.engine.actions.lookup import find_fight, find_round, with_fight
from tournaments.engine.actions.results import Pair, open_fight
from tournaments.engine.members import fighters_of
from tournaments.engine.results import FightResult, version
from tournaments.engine.scoring.bouts import TIME, BoutIsOver, Sheet, read_sheet
from tournaments.engine.scoring.lineups import sheet_of
from tournaments.engine.tournament import VACANT, Bout, Fight, Fighter, RoundKey, Team, TournamentState
from tournaments.engine.wording.messages import Conflict, Refusal, gettext_noop

_CHANGED = gettext_noop(
    "The sheet had changed on another screen. Check whether your entry is on it, then go on."
)


def _fight(tournament: TournamentState, key: RoundKey, pair: Pair, even_if_closed: bool) -> Fight:
    round_ = find_round(tournament, key)
    if even_if_closed and round_.state == "closed":
        return find_fight(round_, *pair)
    return open_fight(tournament, key, pair)


def _with_bouts(tournament: TournamentState, key: RoundKey, fight: Fight, bouts: Sequence[Bout]) -> Fight:
    """The result follows the sheet, unless one was entered directly."""
    sheet = read_sheet(bouts, tournament.rules, key.stage)
    agreeing = (FightResult(), sheet_of(tournament, key.stage, fight).fight_result)
    is_open = find_round(tournament, key).state == "open"
    if is_open and FightResult.of(fight) in agreeing:
        fight = sheet.fight_result.put_on(fight)
    # A deciding bout that has been fought is kept while an earlier bout is being put right.
    unneeded = [bout for bout in bouts[len(sheet.bouts) :] if bout.calls]
    return fight._replace(bouts=(*sheet.bouts, *unneeded))


def _stored_bouts(tournament: TournamentState, key: RoundKey, fight: Fight) -> list[Bout]:
    shown = sheet_of(tournament, key.stage, fight).bouts
    return [*shown, *fight.bouts[len(shown) :]]


def _with_calls(
    tournament: TournamentState, key: RoundKey, fight: Fight, position: int, calls: Sequence[str]
) -> Fight:
    bouts = _stored_bouts(tournament, key, fight)
    bouts[position] = bouts[position]._replace(calls=tuple(calls))
    return _with_bouts(tournament, key, fight, bouts)


def _calls_of(tournament: TournamentState, key: RoundKey, fight: Fight, position: int) -> tuple[str, ...]:
    bouts = sheet_of(tournament, key.stage, fight).bouts
    if not 0 <= position < len(bouts):
        raise Refusal(gettext_noop("The score sheet does not fit the team size."))
    return bouts[position].calls


def _refuse_stale(fight: Fight, seen: str | None) -> None:
    if seen is not None and seen != version(fight):
        raise Conflict(_CHANGED)


def make_call(
    tournament: TournamentState,
    key: RoundKey,
    pair: Pair,
    position: int,
    call: str | None,
    seen: str | None,
    *,
    even_if_closed: bool = False,
) -> TournamentState:
    """Add a referee's call to a bout, or with None take its last one back."""
    fight = _fight(tournament, key, pair, even_if_closed)
    _refuse_stale(fight, seen)
    calls = _calls_of(tournament, key, fight, position)
    changed = calls[:-1] if call is None else (*calls, call)
    return with_fight(tournament, key, _with_calls(tournament, key, fight, position, changed))


def correct_call(
    tournament: TournamentState,
    key: RoundKey,
    pair: Pair,
    position: int,
    index: int,
    call: str | None,
    seen: str | None,
    *,
    even_if_closed: bool = False,
) -> TournamentState:
    """Replace any one call of a bout, or with None remove it. The calls and bouts after it stand."""
    fight = _fight(tournament, key, pair, even_if_closed)
    _refuse_stale(fight, seen)
    calls = list(_calls_of(tournament, key, fight, position))
    if not 0 <= index < len(calls):
        raise Refusal(_CHANGED)
    if call:
        calls[index] = call
    else:
        del calls[index]
    attempts = [calls]
    if calls and calls[-1] == TIME:
        # A bout that is now won outright did not go to time.
        attempts.append(calls[:-1])
    for attempt in attempts:
        with suppress(BoutIsOver):
            return with_fight(tournament, key, _with_calls(tournament, key, fight, position, attempt))
    raise Refusal(gettext_noop("The bout would then be over before its later calls. Correct those first."))


def set_lineups(
    tournament: TournamentState,
    key: RoundKey,
    pair: Pair,
    fighters: Sequence[tuple[Fighter, Fighter]],
    seen: str | None = None,
    *,
    even_if_closed: bool = False,
) -> TournamentState:
    """Two fighters for each bout on the sheet, the deciding one included."""
    fight = _fight(tournament, key, pair, even_if_closed)
    _refuse_stale(fight, seen)
    sheet = sheet_of(tournament, key.stage, fight)
    if len(fighters) != len(sheet.bouts):
        raise Refusal(gettext_noop("The score sheet does not fit the team size."))
    for side, team in enumerate(pair):
        lineup = [both[side] for both in fighters]
        _check_lineup(tournament.team[team], sheet, side, lineup)
    bouts = _stored_bouts(tournament, key, fight)
    for position, (a, b) in enumerate(fighters):
        bouts[position] = bouts[position].with_fighters(a, b)
    return with_fight(tournament, key, _with_bouts(tournament, key, fight, bouts))


def possible_fighters(team: Team, sheet: Sheet, side: int) -> list[Fighter]:
    """The team's members, and any former one who is already on this sheet."""
    on_sheet = [bout.fighters[side] for bout in sheet.bouts]
    each_once = dict.fromkeys([*fighters_of(team), *on_sheet])
    return [fighter for fighter in each_once if fighter.is_named]


def _check_lineup(team: Team, sheet: Sheet, side: int, lineup: Sequence[Fighter]) -> None:
    possible = [Fighter(), Fighter(VACANT), *possible_fighters(team, sheet, side)]
    for fighter in lineup:
        if fighter not in possible:
            raise Refusal(
                gettext_noop("%(name)s is not a member of %(team)s."), name=fighter.name[:40], team=team.name
            )
        if fighter.is_named and lineup[: sheet.positions].count(fighter) > 1:
            raise Refusal(gettext_noop("%(name)s is listed twice."), name=fighter.name)
