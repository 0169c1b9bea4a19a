"""Entering and correcting results."""

from dataclasses import replace

from tournaments.engine.actions.lookup import find_fight, find_round, has_begun, with_fight
from tournaments.engine.actions.progress import undo_back_to
from tournaments.engine.actions.refreshing import refreshed
from tournaments.engine.results import Verdict, check_verdict, version
from tournaments.engine.scoring.bouts import sheet_of
from tournaments.engine.stages.next_round import build_round
from tournaments.engine.standings.table import standings
from tournaments.engine.tournament import Event, Fight, RoundKey
from tournaments.engine.wording.messages import Conflict, Refusal, gettext_noop
from tournaments.engine.wording.readings import verdict_name
from tournaments.engine.wording.vocabulary import fight_name, round_name

Pair = tuple[int, int]


def open_fight(event: Event, key: RoundKey, pair: Pair) -> Fight:
    round_ = find_round(event, key)
    if round_.state == "draft":
        raise Refusal(gettext_noop("A draft has no results. Publish the round first."))
    if round_.state == "closed":
        raise Refusal(
            gettext_noop("%(round)s is closed. The organiser can still correct a result from its page."),
            round=round_name(event, key),
        )
    return find_fight(round_, *pair)


def check_entered(event: Event, key: RoundKey, verdict: Verdict) -> None:
    check_verdict(verdict, event.rules, key.stage)
    if event.rules.scoring == "games" and verdict in (Verdict("a"), Verdict("b")):
        raise Refusal(gettext_noop("Enter the games that each side won. The tie-breaks count them."))


def _refuse_stale(event: Event, fight: Fight, seen: str | None) -> None:
    if seen is not None and seen != version(fight):
        raise Conflict(
            gettext_noop("This was changed on another screen. It now stands as: %(result)s."),
            result=verdict_name(event, fight),
        )


def record_result(
    event: Event, key: RoundKey, pair: Pair, verdict: Verdict, seen: str | None = None
) -> Event:
    """`seen` is the version of the fight that the user had in front of them."""
    # Before the round's state is looked at: a retry may arrive after the round was closed.
    if verdict == Verdict.of(find_fight(find_round(event, key), *pair)):
        return event
    fight = open_fight(event, key, pair)
    check_entered(event, key, verdict)
    _refuse_stale(event, fight, seen)
    if verdict.result is None and fight.bouts:
        verdict = sheet_of(event, key.stage, fight).verdict
        if verdict == Verdict.of(fight):
            raise Refusal(
                gettext_noop("This result follows from the score sheet. Undo its last entry there.")
            )
    return with_fight(event, key, verdict.put_on(fight))


def correct_result(
    event: Event,
    key: RoundKey,
    pair: Pair,
    verdict: Verdict,
    seen: str | None = None,
    *,
    undo_later: bool = False,
) -> Event:
    """Change a result in any round. The later rounds stand unless `undo_later` is set."""
    round_ = find_round(event, key)
    if round_.state != "closed" or undo_later:
        reopened = undo_back_to(event, key) if round_.state == "closed" else event
        return record_result(reopened, key, pair, verdict, seen)
    fight = find_fight(round_, *pair)
    if verdict == Verdict.of(fight):
        return event
    if verdict.result is None:
        raise Refusal(gettext_noop("A closed round needs every result. Choose the right one."))
    check_entered(event, key, verdict)
    _refuse_stale(event, fight, seen)
    corrected = with_fight(event, key, verdict.put_on(fight))
    if key.stage == "cut" and verdict.result != fight.result and key != event.current:
        return _with_bracket_mended(corrected, key)
    if event.places_shared and not event.cut and _ties(event) != _ties(corrected):
        corrected = replace(corrected, places_shared=False)
    return refreshed(corrected)


def _ties(event: Event) -> list[list[int]]:
    return standings(replace(event, places_shared=False)).critical_ties


def _with_bracket_mended(event: Event, key: RoundKey) -> Event:
    """Send the right team on, as long as the wrong one has not fought again."""
    later = RoundKey("cut", key.number + 1)
    stored = find_round(event, later)
    due = build_round(standings(event.with_stage("cut", event.cut[: key.number])), later)
    fights = []
    for fight, right in zip(stored.fights, due.fights, strict=True):
        stands = {fight.a, fight.b} == {right.a, right.b}
        if not stands and has_begun(fight):
            raise Refusal(
                gettext_noop(
                    "%(fight)s followed from the old result. Undo the later rounds to change the winner."
                ),
                fight=fight_name(event, fight),
            )
        fights.append(fight if stands else right)
    return event.with_round(later, stored._replace(fights=tuple(fights)))
