"""Keeping a score sheet. In a closed round it can be put right, but the result is corrected by itself."""

from collections.abc import Sequence

from tournaments.engine.actions.lookup import find_fight, find_round, with_fight
from tournaments.engine.actions.results import Pair, open_fight
from tournaments.engine.bouts import fighters, read_sheet, sheet_of
from tournaments.engine.event import VACANT, Bout, Event, Fight, RoundKey
from tournaments.engine.messages import Conflict, Refusal, gettext_noop
from tournaments.engine.verdicts import Verdict, version

_CHANGED = gettext_noop(
    "The sheet had changed on another screen. Check whether your entry is on it, then go on."
)


def _fight(event: Event, key: RoundKey, pair: Pair, even_if_closed: bool) -> Fight:
    round_ = find_round(event, key)
    return (
        find_fight(round_, *pair)
        if even_if_closed and round_.state == "closed"
        else open_fight(event, key, pair)
    )


def _with_bouts(event: Event, key: RoundKey, fight: Fight, bouts: Sequence[Bout]) -> Fight:
    """The result follows the sheet, unless one was entered directly."""
    sheet = read_sheet(bouts, event.rules, key.stage)
    agreeing = (Verdict(), sheet_of(event, key.stage, fight).verdict)
    follows = Verdict.of(fight) in agreeing and find_round(event, key).state == "open"
    return (sheet.verdict.put_on(fight) if follows else fight)._replace(bouts=sheet.bouts)


def make_call(
    event: Event,
    key: RoundKey,
    pair: Pair,
    position: int,
    call: str | None,
    seen: str | None,
    *,
    even_if_closed: bool = False,
) -> Event:
    """Add a referee's call to a bout, or with None take its last one back."""
    fight = _fight(event, key, pair, even_if_closed)
    bouts = list(sheet_of(event, key.stage, fight).bouts)
    if not 0 <= position < len(bouts):
        raise Refusal(gettext_noop("The score sheet does not fit the team size."))
    calls = bouts[position].calls

    def with_calls(changed: tuple[str, ...]) -> Fight:
        bout = bouts[position]._replace(calls=changed)
        return _with_bouts(event, key, fight, [*bouts[:position], bout, *bouts[position + 1 :]])

    if seen is not None and seen != version(fight):
        # A tap whose answer was lost comes again with the version from before it.
        before = with_calls(calls[:-1])
        untouched = [] if any(bout.calls for bout in before.bouts) else [before._replace(bouts=())]
        if calls[-1:] == (call,) and seen in map(version, [before, *untouched]):
            return event
        raise Conflict(_CHANGED)
    return with_fight(event, key, with_calls(calls[:-1] if call is None else (*calls, call)))


def set_lineups(
    event: Event,
    key: RoundKey,
    pair: Pair,
    names: Sequence[tuple[str, str]],
    seen: str | None = None,
    *,
    even_if_closed: bool = False,
) -> Event:
    """One pair of names for each bout on the sheet, the deciding one included."""
    fight = _fight(event, key, pair, even_if_closed)
    sheet = sheet_of(event, key.stage, fight)
    if seen is not None and seen != version(fight):
        raise Conflict(_CHANGED)
    if len(names) != len(sheet.bouts):
        raise Refusal(gettext_noop("The score sheet does not fit the team size."))
    for index, team in enumerate(pair):
        known = {"", VACANT, *fighters(event.team[team]), *(bout[index] for bout in sheet.bouts)}
        lineup = [both[index] for both in names]
        for name in lineup:
            if name not in known:
                raise Refusal(
                    gettext_noop("%(name)s is not a member of %(team)s."),
                    name=name[:40],
                    team=event.team[team].name,
                )
            if name not in ("", VACANT) and lineup[: sheet.positions].count(name) > 1:
                raise Refusal(gettext_noop("%(name)s is listed twice."), name=name)
    bouts = [bout._replace(a=a, b=b) for bout, (a, b) in zip(sheet.bouts, names, strict=True)]
    return with_fight(event, key, _with_bouts(event, key, fight, bouts))
