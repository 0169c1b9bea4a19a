"""Bringing back what an earlier state held. Names, rules and newcomers stay as they are now."""

from collections.abc import Collection
from dataclasses import replace

from tournaments.engine.actions.entries import not_yet_entered
from tournaments.engine.actions.progress import without_advances, without_past_absences
from tournaments.engine.actions.refreshing import refreshed, with_walkovers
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
    returning = {team.id for team in gone}
    known = returning | event.team.keys()
    rounds = tuple(
        _with_byes_of(returning, now, then) for now, then in zip(event.rounds, earlier.rounds, strict=False)
    )
    apart = [group for group in earlier.apart if returning & {*group.teams} and known >= {*group.teams}]
    virtual = [each._replace(teams=tuple(returning & {*each.teams})) for each in earlier.virtual_points]
    event = replace(
        event,
        rounds=(*rounds, *event.rounds[len(rounds) :]),
        apart=(*event.apart, *apart),
        virtual_points=(*event.virtual_points, *(each for each in virtual if each.teams)),
    )
    return refreshed(_with_returning(event, earlier, returning))


def _with_byes_of(returning: Collection[int], now: Round, earlier: Round) -> Round:
    """A round that has been paired anew has given its own bye."""
    if "draft" in (now.state, earlier.state):
        return now
    byes = [
        bye
        for bye in earlier.byes
        if bye.team in returning and (bye.kind != "pairing" or now.fighting == earlier.fighting)
    ]
    return now._replace(byes=(*now.byes, *byes))


def restore_rounds(event: Event, earlier: Event) -> Event:
    rules = event.rules
    if rules.rounds and (rules.rounds < len(earlier.rounds) or earlier.playoffs or earlier.cut):
        rules = replace(rules, rounds=earlier.planned_rounds)
    if earlier.cut:
        rules = replace(rules, top_cut=earlier.rules.top_cut, third_place=earlier.rules.third_place)
    rounds = (*map(_with_later_work, earlier.rounds, event.rounds), *earlier.rounds[len(event.rounds) :])
    restored = replace(
        event.after_round(len(rounds)),
        rules=rules,
        rounds=rounds,
        playoffs=earlier.playoffs,
        cut=earlier.cut,
        adjustments=without_advances(event).adjustments,
        fixed_rounds=earlier.planned_rounds if rounds else None,
        baku_last=earlier.baku_last,
        places_shared=earlier.places_shared,
    )
    needed = {earlier.baku_last, *(team for _, round_ in earlier.all_rounds() for team in round_.teams)}
    restored = _with_returning(restored, earlier, earlier.team.keys() & needed - event.team.keys())
    return with_walkovers(refreshed(restored))


def _with_later_work(earlier: Round, now: Round) -> Round:
    """Results entered or corrected since for the same fights, and what latecomers have been given."""
    if earlier.state == "draft":
        return earlier
    since = {(fight.a, fight.b): fight for fight in now.fights if fight.result}
    fights = [since.get((fight.a, fight.b), fight)._replace(table=fight.table) for fight in earlier.fights]
    placed = set(earlier.teams)
    granted = [bye for bye in now.byes if bye.kind != "pairing" and bye.team not in placed]
    return earlier._replace(fights=tuple(fights), byes=(*earlier.byes, *granted))
