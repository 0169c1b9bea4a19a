"""Bringing back what an earlier state held. Names, rules and newcomers stay as they are now."""

from collections.abc import Collection
from dataclasses import replace

from tournaments.engine.actions.entries import not_yet_entered
from tournaments.engine.actions.progress import without_past_absences
from tournaments.engine.actions.refreshing import refreshed
from tournaments.engine.event import Event, Round
from tournaments.engine.validation import check_event


def _with_returning(event: Event, earlier: Event, returning: Collection[int]) -> Event:
    teams = list(event.teams)
    for seed, team in enumerate(earlier.teams):
        if team.id in returning:
            teams.insert(seed, team)
    theirs = [each for each in earlier.adjustments if each.team in returning]
    adjustments = [
        each._replace(round=min(each.round, len(event.rounds))) for each in (*event.adjustments, *theirs)
    ]
    restored = without_past_absences(replace(event, teams=tuple(teams), adjustments=tuple(adjustments)))
    check_event(restored)
    return restored


def restore_teams(event: Event, earlier: Event) -> Event:
    """Those who have been entered again since are not doubled."""
    gone = not_yet_entered(event, [team for team in earlier.teams if team.id not in event.team])
    return refreshed(_with_returning(event, earlier, {team.id for team in gone}))


def restore_rounds(event: Event, earlier: Event) -> Event:
    rules = event.rules
    if rules.rounds and (rules.rounds < len(earlier.rounds) or earlier.playoffs or earlier.cut):
        rules = replace(rules, rounds=earlier.planned_rounds)
    if earlier.cut:
        rules = replace(rules, top_cut=earlier.rules.top_cut, third_place=earlier.rules.third_place)
    rounds = (*map(_with_later_grants, earlier.rounds, event.rounds), *earlier.rounds[len(event.rounds) :])
    restored = replace(
        event.after_round(len(rounds)),
        rules=rules,
        rounds=rounds,
        playoffs=earlier.playoffs,
        cut=earlier.cut,
        adjustments=event.adjustments,
        fixed_rounds=earlier.planned_rounds if rounds else None,
        baku_last=earlier.baku_last,
        places_shared=earlier.places_shared,
    )
    needed = {earlier.baku_last, *(team for _, round_ in earlier.all_rounds() for team in round_.teams)}
    return _with_returning(restored, earlier, earlier.team.keys() & needed - event.team.keys())


def _with_later_grants(earlier: Round, now: Round) -> Round:
    """What a latecomer has been given for this round since."""
    placed = set(earlier.teams)
    granted = tuple(bye for bye in now.byes if bye.kind != "pairing" and bye.team not in placed)
    return earlier._replace(byes=earlier.byes + granted)
