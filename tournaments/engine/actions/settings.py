"""Rules, penalties and wishes that may change while a tournament runs."""

from dataclasses import replace
from decimal import Decimal

from tournaments.engine.actions.lookup import find_team
from tournaments.engine.actions.progress import draft_of, without_rounds_from
from tournaments.engine.actions.refreshing import refreshed
from tournaments.engine.checks.tournament import check_bye_worth, check_points, check_rules, check_tournament
from tournaments.engine.limits import MAX_REASON_LENGTH
from tournaments.engine.rules import Rules, automatic_rounds
from tournaments.engine.stages import STAGES
from tournaments.engine.text import clean_text
from tournaments.engine.tournament import Adjustment, Amendment, Apart, TournamentState, swiss_round
from tournaments.engine.wording.messages import Refusal, gettext_noop


def rename_tournament(tournament: TournamentState, name: str) -> TournamentState:
    if not clean_text(name):
        raise Refusal(gettext_noop("The tournament needs a name."))
    return replace(tournament, name=clean_text(name))


def change_rules(tournament: TournamentState, rules: Rules) -> TournamentState:
    before, played = tournament.rules, tournament.published_rounds
    if rules == before:
        return tournament
    check_rules(rules)
    if rules.points != before.points:
        check_bye_worth(rules)
    changed = replace(tournament, rules=rules)
    if draft_of(tournament) and rules.rounds == played:
        changed = without_rounds_from(changed, swiss_round(played + 1))
    if changed.rounds and rules.rounds is None:
        automatic = tournament.fixed_rounds or automatic_rounds(len(tournament.rounds[0].teams))
        changed = replace(changed, fixed_rounds=max(automatic, len(changed.rounds)))
    if changed.planned_rounds != tournament.planned_rounds:
        if tournament.later_stages:
            raise Refusal(
                gettext_noop("Undo the play-offs and the top cut before changing the number of rounds.")
            )
        changed = replace(changed, places_shared=False)
    for stage in tournament.stages:
        STAGES[stage].check_rules_change(before, rules)
    if played and (rules.points, rules.tie_breaks) != (before.points, before.tie_breaks):
        changed = replace(changed, amendments=(*tournament.amendments, Amendment(played, before, rules)))
    check_tournament(changed)
    return refreshed(changed)


def adjust_points(tournament: TournamentState, team: int, points: Decimal, reason: str) -> TournamentState:
    check_points(points)
    reason = clean_text(reason, MAX_REASON_LENGTH)
    if not points or not reason:
        raise Refusal(gettext_noop("A penalty or bonus needs points other than 0, and a reason."))
    adjustment = Adjustment(find_team(tournament, team).id, points, reason, tournament.published_rounds)
    if adjustment in tournament.adjustments:
        raise Refusal(
            gettext_noop("That is already entered. To give it a second time, word the reason differently.")
        )
    return refreshed(replace(tournament, adjustments=(*tournament.adjustments, adjustment)))


def lift_adjustment(tournament: TournamentState, adjustment: Adjustment) -> TournamentState:
    """One only: undoing rounds can make two penalties alike."""
    kept = list(tournament.adjustments)
    alike = [each for each in kept if each._replace(advance=adjustment.advance) == adjustment]
    if alike:
        kept.remove(alike[0])
    return refreshed(replace(tournament, adjustments=tuple(kept)))


def keep_apart(tournament: TournamentState, one: int, other: int) -> TournamentState:
    if find_team(tournament, one) == find_team(tournament, other):
        raise Refusal(gettext_noop("Choose two different entries."))
    wish = Apart((min(one, other), max(one, other)))
    return (
        tournament
        if wish in tournament.apart
        else refreshed(replace(tournament, apart=(*tournament.apart, wish)))
    )


def let_meet(tournament: TournamentState, team: int, other: int) -> TournamentState:
    """Take `team` out of each kept-apart group that it shares with `other`."""
    groups = [
        group._replace(teams=tuple(each for each in group.teams if each != team))
        if other in group.teams
        else group
        for group in tournament.apart
    ]
    return refreshed(replace(tournament, apart=tuple(group for group in groups if len(group.teams) > 1)))
