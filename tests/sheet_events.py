"""Kendo team events with score sheets, for tests of how results are shown."""

from dataclasses import replace

from tests.events import closed, started
from tournaments.engine.actions.sheets import make_call

# The calls of each bout. Side a wins three of them and scores 3; side b wins two and scores 4.
WON_ON_FEWER_POINTS = [("a:men", "time")] * 3 + [("b:men", "b:kote")] * 2
LEVEL = [("a:men", "a:do"), ("b:men", "b:kote")] + [("time",)] * 3
WON_BY_DAIHYOSEN = [*LEVEL, ("b:men",)]


def fought(event, table, bouts):
    """The fight at that table of the running round, called bout by bout."""
    fight = next(fight for fight in event.find_round(event.current).fights if fight.table == table)
    for position, calls in enumerate(bouts):
        for call in calls:
            event = make_call(event, event.current, (fight.a, fight.b), position, call, None)
    return event


def semi_finals():
    """After one Swiss round, in which A beat B and C beat D, the four meet as A–D and C–B."""
    event = started(4, team_size=5, rounds=1, top_cut=4, third_place=True, critical_places=0)
    return closed(event)


def with_names(event, *names_and_clubs):
    renamed = [
        team._replace(name=name, club=club)
        for team, (name, club) in zip(event.teams, names_and_clubs, strict=False)
    ]
    return replace(event, teams=(*renamed, *event.teams[len(renamed) :]))
