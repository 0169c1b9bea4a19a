"""Who is there: check-in, withdrawal and absence."""

from dataclasses import replace

from tournaments.engine.actions.lookup import find_round, find_team
from tournaments.engine.actions.progress import not_checked_in, without_advances, without_rounds_from
from tournaments.engine.actions.refreshing import (
    refreshed,
    untouched_draft,
    with_draft_paired,
    with_walkovers,
)
from tournaments.engine.event import Absence, Bye, Event, RoundKey
from tournaments.engine.limits import MAX_ROUNDS
from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.engine.rules import ByeKind
from tournaments.engine.validation import check_range
from tournaments.engine.verdicts import Verdict


def check_in(event: Event, team: int, present: bool) -> Event:
    """Checking in also brings back someone who was left out."""
    before = find_team(event, team)
    marked = event.with_team(before._replace(checked_in=present))
    return reinstate_team(marked, team) if present and before.withdrawn else marked


def leave_out_absent(event: Event) -> Event:
    """They are withdrawn, so that no later round pairs them either until they arrive."""
    absent = {team.id for team in not_checked_in(event)}
    teams = tuple(team._replace(withdrawn=True) if team.id in absent else team for team in event.teams)
    return refreshed(replace(event, teams=teams)) if absent else event


def withdraw_team(event: Event, team: int, *, forfeit: bool = False) -> Event:
    """With `forfeit`, its unfinished Swiss fight goes to the opponent. A later stage's always does."""
    event = refreshed(event.with_team(find_team(event, team)._replace(withdrawn=True)))
    key = event.current
    if key is None or (round_ := find_round(event, key)).state != "open":
        return event
    if key.stage != "rounds":
        return with_walkovers(event)
    fights = [
        fight._replace(result="b" if fight.a == team else "a", forfeit=True)
        if forfeit and fight.result is None and team in (fight.a, fight.b)
        else fight
        for fight in round_.fights
    ]
    return event.with_round(key, round_._replace(fights=tuple(fights)))


def reinstate_team(event: Event, team: int) -> Event:
    """In a running play-off or round of the cut, what it forfeited by withdrawing is open again."""
    leaver, key = find_team(event, team), event.current
    event = event.with_team(leaver._replace(withdrawn=False))
    if (
        leaver.withdrawn
        and key
        and key.stage != "rounds"
        and (round_ := find_round(event, key)).state == "open"
    ):
        fights = [
            Verdict().put_on(fight)
            if fight.forfeit and team in (fight.a, fight.b) and team != fight.winner
            else fight
            for fight in round_.fights
        ]
        event = with_walkovers(event.with_round(key, round_._replace(fights=tuple(fights))))
    return refreshed(event)


def set_absence(event: Event, team: int, number: int, kind: ByeKind | None) -> Event:
    """Grant a bye for a round to come, or for one that the team has missed. None takes it back."""
    absentee = find_team(event, team)
    check_range(gettext_noop("Round"), number, 1, min(MAX_ROUNDS, event.planned_rounds))
    if kind == "pairing":
        raise Refusal(gettext_noop("A missed round is worth nothing, a draw or a win."))
    if number > len(event.rounds):
        event = without_advances(event, team) if number == len(event.rounds) + 1 else event
        absences = [each for each in absentee.absences if each.round != number]
        absences += [Absence(number, kind)] if kind else []
        return event.with_team(absentee._replace(absences=tuple(sorted(absences))))
    if draft := untouched_draft(event):
        return with_draft_paired(set_absence(without_rounds_from(event, draft), team, number, kind), draft)

    key = RoundKey("rounds", number)
    round_ = find_round(event, key)
    if team in round_.fighting or any(bye[:2] == (team, "pairing") for bye in round_.byes):
        raise Refusal(
            gettext_noop(
                "%(name)s is paired or has the bye in round %(number)s. Enter a forfeit, or edit the pairing."
            ),
            name=absentee.name,
            number=number,
        )
    byes = [bye for bye in round_.byes if bye.team != team] + (
        [Bye(team, kind, late=round_.state != "draft")] if kind else []
    )
    return event.with_round(key, round_._replace(byes=tuple(byes)))
