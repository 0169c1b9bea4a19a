"""Who is there: check-in, leaving, sitting out and coming back."""

from dataclasses import replace
from typing import Literal

from tournaments.engine.actions import edits
from tournaments.engine.actions.lookup import find_round, find_team, has_begun, with_fight
from tournaments.engine.actions.progress import not_checked_in, without_advances, without_rounds_from
from tournaments.engine.actions.refreshing import refreshed, untouched_draft, with_draft_paired
from tournaments.engine.checks.rounds import refuse_impossible
from tournaments.engine.checks.tournament import check_range
from tournaments.engine.limits import MAX_ROUNDS
from tournaments.engine.results import Verdict
from tournaments.engine.rules import ByeKind
from tournaments.engine.stages.next_round import forfeited
from tournaments.engine.tournament import Absence, Bye, Event, Fight, RoundKey
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.engine.wording.vocabulary import fight_name

# What becomes of the opponent of a team that sits out: it waits, gets the bye, or meets the team of that id.
LeftOver = Literal["waits", "bye"] | int


def is_checked_in(event: Event, team: int) -> bool:
    """Once play has begun, everyone who is not withdrawn counts as checked in."""
    entry = event.team[team]
    return not entry.withdrawn and (entry.checked_in or event.published_rounds > 0)


def check_in(event: Event, team: int, present: bool) -> Event:
    """Checking in brings back someone who was left out. Once play has begun, checking out withdraws."""
    before = find_team(event, team)
    marked = event.with_team(before._replace(checked_in=present))
    if present and before.withdrawn:
        return reinstate_team(marked, team)
    if not present and event.published_rounds:
        return withdraw_team(marked, team)
    return marked


def leave_out_absent(event: Event) -> Event:
    """They are withdrawn until they arrive. A top cut that the rest cannot fill shrinks to one that they can."""
    absent = {team.id for team in not_checked_in(event)}
    if not absent:
        return event
    teams = tuple(team._replace(withdrawn=True) if team.id in absent else team for team in event.teams)
    event = replace(event, teams=teams)
    if event.rules.top_cut > event.remaining >= 2:
        full_bracket = 2 ** (event.remaining.bit_length() - 1)
        event = replace(event, rules=replace(event.rules, top_cut=full_bracket))
    return refreshed(event)


def withdraw_team(event: Event, team: int, *, forfeit: bool = False) -> Event:
    """After the running round. With `forfeit` at once: it loses what it has not yet fought, or its bye."""
    event = event.with_team(find_team(event, team)._replace(withdrawn=True))
    key = event.current
    if not forfeit or key is None or (round_ := find_round(event, key)).state != "open":
        return refreshed(event)
    if key.stage == "rounds" and round_.bye_holder == team:
        return event.with_round(key, round_.without_bye_of(team))
    for fight in round_.fights_of(team):
        if fight.result is None:
            lost = Verdict("b" if fight.a == team else "a", forfeit=True)
            event = with_fight(event, key, lost.put_on(fight))
    return refreshed(event)


def forfeits_lost(event: Event, team: int) -> list[Fight]:
    """In the running round."""
    round_ = event.find_round(event.current) if event.current else None
    if round_ is None or round_.state != "open":
        return []
    return [fight for fight in round_.fights_of(team) if fight.forfeit and fight.winner != team]


def reinstate_team(event: Event, team: int, *, reopen: bool = False) -> Event:
    """With `reopen`, what it has forfeited in the running round is open again. After the Swiss it always is."""
    leaver, key = find_team(event, team), event.current
    event = event.with_team(leaver._replace(withdrawn=False))
    if key and (reopen or (leaver.withdrawn and key.stage != "rounds")):
        for fight in forfeits_lost(event, team):
            opened = Verdict().put_on(fight)
            event = with_fight(event, key, opened if key.stage == "rounds" else forfeited(event, key, opened))
    return refreshed(event)


def set_absence(
    event: Event, team: int, number: int, kind: ByeKind | None, opponent: LeftOver = "waits"
) -> Event:
    """Grant a bye for any round that the team has not fought in. None takes it back."""
    absentee = find_team(event, team).without_absence(number)
    check_range(gettext_noop("Round"), number, 1, min(MAX_ROUNDS, event.planned_rounds))
    if kind == "pairing":
        raise Refusal(gettext_noop("A missed round is worth nothing, a draw or a win."))
    if number > len(event.rounds):
        event = without_advances(event, team) if number == len(event.rounds) + 1 else event
        return event.with_team(absentee.with_absences(Absence(number, kind)) if kind else absentee)
    if draft := untouched_draft(event):
        return with_draft_paired(set_absence(without_rounds_from(event, draft), team, number, kind), draft)

    event, key = event.with_team(absentee), RoundKey("rounds", number)
    round_ = find_round(event, key)
    fights = round_.fights_of(team)
    if kind and fights:
        return _sitting_out(event, key, fights[0], Bye(team, kind), opponent)
    if kind is None and round_.bye_holder == team:
        return event
    granted = [Bye(team, kind)] if kind else []
    changed = event.with_round(key, round_._replace(byes=(*round_.without_bye_of(team).byes, *granted)))
    # The points may change who is in a play-off or in the cut.
    return refreshed(changed) if round_.state == "closed" else changed


def _sitting_out(event: Event, key: RoundKey, fight: Fight, absentee: Bye, opponent: LeftOver) -> Event:
    if has_begun(fight):
        raise Refusal(
            gettext_noop("%(fight)s has a result or a score sheet. Clear that first."),
            fight=fight_name(event, fight),
        )
    event = edits.take_out(event, key, fight, absentee)
    event = _placed(event, key, fight.opponent_of(absentee.team), opponent)
    refuse_impossible(event, find_round(event, key))
    return event


def join_round(event: Event, team: int, opponent: LeftOver) -> Event:
    """A place in the running round for one who has none, whether late, absent, left over or withdrawn."""
    event = event.with_team(find_team(event, team)._replace(withdrawn=False))
    return _placed(event, RoundKey("rounds", len(event.rounds)), team, opponent)


def _placed(event: Event, key: RoundKey, team: int, opponent: LeftOver) -> Event:
    if opponent == "waits":
        return event
    if opponent == "bye":
        return edits.give_bye(event, key, team)
    return edits.pair_waiting(event, key, team, opponent)
