"""Moving an event on, round by round, and back."""

from dataclasses import replace

from tournaments.engine.actions.lookup import find_round
from tournaments.engine.checks.rounds import refuse_impossible
from tournaments.engine.rules import automatic_rounds
from tournaments.engine.stages.next_round import build_round, next_key
from tournaments.engine.standings.table import Standings, standings
from tournaments.engine.tournament import Amendment, Event, Round, RoundKey, RoundState, Team
from tournaments.engine.wording.messages import Conflict, Refusal, first_few, gettext_noop
from tournaments.engine.wording.vocabulary import fight_name, round_name


def close_round(event: Event, key: RoundKey, *, general_rules: bool = False) -> Event:
    """Close that round and pair whatever follows. Naming the round keeps a retry from closing the next."""
    closed = _closed(event, key)
    return _with_next(standings(closed), general_rules)


def pair_round(event: Event, key: RoundKey, *, general_rules: bool = False) -> Event:
    """Pair a round when none is running: the first, or one that became due after the event had ended."""
    if event.find_round(key):
        raise Conflict(gettext_noop("%(round)s is already paired."), round=round_name(event, key))
    if not event.rules.drafts:
        _refuse_absent(event)
    table = standings(event)
    if key != next_key(table) or event.is_running:
        raise Refusal(gettext_noop("%(round)s is not the next to be paired."), round=round_name(event, key))
    return _with_next(table, general_rules)


def not_checked_in(event: Event) -> list[Team]:
    """Nobody, where the organiser does not use check-in."""
    if event.published_rounds or not any(team.checked_in for team in event.teams):
        return []
    return [team for team in event.after_round(0).to_pair() if not team.checked_in]


def _refuse_absent(event: Event) -> None:
    if absent := not_checked_in(event):
        raise Refusal(
            gettext_noop("Not checked in: %(names)s. Check them in, or leave them out."),
            names=first_few([event.label[team.id] for team in absent]),
        )


def _closed(event: Event, key: RoundKey) -> Event:
    round_ = find_round(event, key)
    if round_.state == "closed":
        raise Conflict(gettext_noop("%(round)s is already closed."), round=round_name(event, key))
    if round_.missing:
        raise Refusal(
            gettext_noop("%(round)s cannot be closed. Results are missing: %(fights)s."),
            round=round_name(event, key),
            fights=first_few([fight_name(event, fight) for fight in round_.missing]),
        )
    return event.with_round(key, round_._replace(state="closed"))


def _with_next(table: Standings, general_rules: bool) -> Event:
    event, key = table.ledger.event, next_key(table)
    if key is None:
        return event
    round_ = build_round(table, key, general_rules=general_rules)
    event = without_advances(event)
    if key == ("rounds", 1):
        event = _with_start_fixed(event)
    return without_past_absences(event.with_round(key, round_))


def _with_start_fixed(event: Event) -> Event:
    if event.rules.baku:
        from tournaments.engine.pairing.dutch import last_of_group_a

        event = replace(event, baku_last=last_of_group_a(event))
    return replace(event, fixed_rounds=automatic_rounds(event.remaining))


def without_advances(event: Event, team: int | None = None) -> Event:
    """Everyone's, or one team's."""
    kept = [each for each in event.adjustments if not each.advance or team not in (None, each.team)]
    return replace(event, adjustments=tuple(kept))


def without_past_absences(event: Event) -> Event:
    paired = len(event.rounds)
    if not any(team.absences for team in event.teams):
        return event
    teams = [
        team._replace(absences=tuple(each for each in team.absences if each.round > paired))
        for team in event.teams
    ]
    return replace(event, teams=tuple(teams))


def draft_of(event: Event) -> Round | None:
    return event.rounds[-1] if event.rounds and event.rounds[-1].state == "draft" else None


def check_draft(event: Event, draft: Round) -> None:
    """People may have come or gone since the draft was paired."""
    before = event.after_round(len(event.rounds) - 1)
    refuse_impossible(event, draft, expected=[team.id for team in before.to_pair()])
    paired = [*draft.fighting, *(bye.team for bye in draft.byes if bye.kind == "pairing")]
    if gone := [event.label[team] for team in paired if event.team[team].withdrawn]:
        raise Refusal(gettext_noop("Withdrawn, but still in the round: %(names)s."), names=first_few([*gone]))


def publish_round(event: Event, key: RoundKey) -> Event:
    round_ = find_round(event, key)
    if round_.state != "draft":
        return event
    check_draft(event, round_)
    _refuse_absent(event)
    byes = tuple(bye for bye in round_.byes if not event.team[bye.team].withdrawn)
    return without_past_absences(event.with_round(key, round_._replace(byes=byes, state="open")))


def pair_draft_again(event: Event, key: RoundKey, *, general_rules: bool = False) -> Event:
    if find_round(event, key).state != "draft":
        raise Refusal(gettext_noop("%(round)s has been published."), round=round_name(event, key))
    return in_state(pair_round(without_rounds_from(event, key), key, general_rules=general_rules), "draft")


def published(event: Event) -> Event:
    """The event as the public may know it: no draft, and nothing that no public page shows."""
    shown = replace(event, rounds=event.rounds[:-1]) if draft_of(event) else event
    teams = [
        team._replace(absences=(), checked_in=False, table=None, sex="", born="")
        if team.absences or team.checked_in or team.table or team.sex or team.born
        else team
        for team in event.teams
    ]
    # The seed would let anyone work out a random pairing before it is published.
    amendments = tuple(
        Amendment(at, replace(old, seed=0), replace(new, seed=0)) for at, old, new in event.amendments
    )
    return replace(
        shown, teams=tuple(teams), apart=(), rules=replace(event.rules, seed=0), amendments=amendments
    )


def without_rounds_from(event: Event, key: RoundKey) -> Event:
    if key.stage != "rounds":
        shorter = event.with_stage(key.stage, event.stage(key.stage)[: key.number - 1])
        return replace(shorter, cut=(), places_shared=False) if key.stage == "playoffs" else shorter
    kept = key.number - 1
    adjustments = tuple(
        each._replace(round=min(each.round, kept)) for each in without_advances(event).adjustments
    )
    shorter = replace(event.after_round(kept), adjustments=adjustments)
    return shorter if kept else replace(shorter, fixed_rounds=None, baku_last=None)


def in_state(event: Event, state: RoundState) -> Event:
    key = event.current
    return event.with_round(key, find_round(event, key)._replace(state=state)) if key else event


def undo_round(event: Event, key: RoundKey) -> Event:
    """Take the last round away, and open the one before it again."""
    find_round(event, key)
    if key != event.current:
        raise Refusal(gettext_noop("Only the last round can be undone."))
    return in_state(without_rounds_from(event, key), "open")


def undo_back_to(event: Event, key: RoundKey) -> Event:
    """Take away everything after that round, and open it again."""
    return in_state(without_rounds_from(event, RoundKey(key.stage, key.number + 1)), "open")


def share_places(event: Event) -> Event:
    """Let the teams that are still level share their place, in place of a play-off."""
    key = event.current
    if key is None or not event.swiss_is_over or event.cut:
        raise Refusal(gettext_noop("Places can be shared only after the last round, and before a top cut."))
    round_ = find_round(event, key)
    if round_.missing:
        # Bouts already fought stay on record, and still order any group that has finished its own.
        fought = tuple(fight for fight in round_.fights if fight.result)
        event = event.with_round(key, Round(fought)) if fought else without_rounds_from(event, key)
    return _with_next(standings(replace(in_state(event, "closed"), places_shared=True)), False)
