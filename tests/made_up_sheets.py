"""Kendo team tournaments with score sheets, for tests of how results are shown."""

from dataclasses import replace

from tests.made_up import closed, started
from tournaments.engine.actions.sheets import make_call

# The calls of each bout. Side a wins three of them and scores 3; side b wins two and scores 4.
WON_ON_FEWER_POINTS = [("a:men", "time")] * 3 + [("b:men", "b:kote")] * 2
LEVEL = [("a:men", "a:do"), ("b:men", "b:kote")] + [("time",)] * 3
WON_BY_DAIHYOSEN = [*LEVEL, ("b:men",)]


def fought(tournament, table, bouts):
    """The fight at that table of the running round, called bout by bout."""
    fight = next(fight for fight in tournament.find_round(tournament.current).fights if fight.table == table)
    for position, calls in enumerate(bouts):
        for call in calls:
            tournament = make_call(tournament, tournament.current, (fight.a, fight.b), position, call, None)
    return tournament


def semi_finals():
    """After one Swiss round, in which A beat B and C beat D, the four meet as A–D and C–B."""
    tournament = started(4, team_size=5, rounds=1, top_cut=4, third_place=True, critical_places=0)
    return closed(tournament)


def with_names(tournament, *names_and_clubs):
    renamed = [
        team._replace(name=name, club=club)
        for team, (name, club) in zip(tournament.teams, names_and_clubs, strict=False)
    ]
    return replace(tournament, teams=(*renamed, *tournament.teams[len(renamed) :]))
