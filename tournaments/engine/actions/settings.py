"""Rules, penalties and wishes that may change while an event runs."""

from dataclasses import replace
from decimal import Decimal

from tournaments.engine.actions.lookup import find_team
from tournaments.engine.actions.progress import draft_of, without_rounds_from
from tournaments.engine.actions.refreshing import refreshed
from tournaments.engine.checks.tournament import check_bye_worth, check_event, check_points, check_rules
from tournaments.engine.limits import MAX_REASON_LENGTH
from tournaments.engine.rules import Rules, automatic_rounds
from tournaments.engine.text import clean_text
from tournaments.engine.tournament import Adjustment, Amendment, Apart, Event, RoundKey
from tournaments.engine.wording.messages import Refusal, gettext_noop


def rename_event(event: Event, name: str) -> Event:
    if not clean_text(name):
        raise Refusal(gettext_noop("The tournament needs a name."))
    return replace(event, name=clean_text(name))


def change_rules(event: Event, rules: Rules) -> Event:
    before, played = event.rules, event.published_rounds
    if rules == before:
        return event
    check_rules(rules)
    if rules.points != before.points:
        check_bye_worth(rules)
    changed = replace(event, rules=rules)
    if draft_of(event) and rules.rounds == played:
        changed = without_rounds_from(changed, RoundKey("rounds", played + 1))
    if changed.rounds and rules.rounds is None:
        automatic = event.fixed_rounds or automatic_rounds(len(event.rounds[0].teams))
        changed = replace(changed, fixed_rounds=max(automatic, len(changed.rounds)))
    if changed.planned_rounds != event.planned_rounds:
        if event.playoffs or event.cut:
            raise Refusal(
                gettext_noop("Undo the play-offs and the top cut before changing the number of rounds.")
            )
        changed = replace(changed, places_shared=False)
    if event.cut and (rules.top_cut, rules.third_place) != (before.top_cut, before.third_place):
        raise Refusal(gettext_noop("The top cut has begun. Undo its rounds before changing it."))
    if played and (rules.points, rules.tie_breaks) != (before.points, before.tie_breaks):
        changed = replace(changed, amendments=(*event.amendments, Amendment(played, before, rules)))
    check_event(changed)
    return refreshed(changed)


def adjust_points(event: Event, team: int, points: Decimal, reason: str) -> Event:
    check_points(points)
    reason = clean_text(reason, MAX_REASON_LENGTH)
    if not points or not reason:
        raise Refusal(gettext_noop("A penalty or bonus needs points other than 0, and a reason."))
    adjustment = Adjustment(find_team(event, team).id, points, reason, event.published_rounds)
    if adjustment in event.adjustments:
        raise Refusal(
            gettext_noop("That is already entered. To give it a second time, word the reason differently.")
        )
    return refreshed(replace(event, adjustments=(*event.adjustments, adjustment)))


def lift_adjustment(event: Event, adjustment: Adjustment) -> Event:
    """One only: undoing rounds can make two penalties alike."""
    kept = list(event.adjustments)
    alike = [each for each in kept if each._replace(advance=adjustment.advance) == adjustment]
    if alike:
        kept.remove(alike[0])
    return refreshed(replace(event, adjustments=tuple(kept)))


def keep_apart(event: Event, one: int, other: int) -> Event:
    if find_team(event, one) == find_team(event, other):
        raise Refusal(gettext_noop("Choose two different entries."))
    wish = Apart((min(one, other), max(one, other)))
    return event if wish in event.apart else refreshed(replace(event, apart=(*event.apart, wish)))


def let_meet(event: Event, team: int, other: int) -> Event:
    """Take `team` out of each kept-apart group that it shares with `other`."""
    groups = [
        group._replace(teams=tuple(each for each in group.teams if each != team))
        if other in group.teams
        else group
        for group in event.apart
    ]
    return refreshed(replace(event, apart=tuple(group for group in groups if len(group.teams) > 1)))
