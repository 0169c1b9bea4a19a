"""Whoever withdrew without ever taking part."""

from dataclasses import replace
from decimal import Decimal

from tests.made_up import A, B, C, D, E, closed, new_tournament, ranks, swiss, values, with_rounds
from tournaments.engine.actions.attendance import reinstate_team, withdraw_team
from tournaments.engine.actions.progress import pair_round
from tournaments.engine.actions.settings import adjust_points
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import Bye
from tournaments.formats.answers import standing_answer


def without_a(teams, **rules):
    return pair_round(withdraw_team(new_tournament(teams, **rules), A), swiss(1))


def test_they_come_last_and_are_marked_for_programs():
    answers = [standing_answer(row) for row in rank_teams(without_a(3)).rows]
    lines = [(answer["team"], answer["rank"], answer["ranked"]) for answer in answers]
    assert lines == [(B, 1, True), (C, 1, True), (A, 3, False)]
    assert answers[-1]["tie_breaks"].keys() == answers[0]["tie_breaks"].keys()


def test_they_stay_below_someone_with_a_penalty():
    assert ranks(adjust_points(without_a(3), C, Decimal(-1), "Late")) == {B: 1, C: 2, A: 3}


def test_they_bring_about_no_play_off():
    tournament = closed(without_a(3, rounds=1, tie_breaks=()))
    assert (tournament.playoffs, ranks(tournament)) == ((), {B: 1, C: 2, A: 3})


def test_coming_back_ranks_them_again():
    assert ranks(reinstate_team(without_a(3), A)) == {A: 1, B: 1, C: 1}


def test_a_fight_or_a_bye_is_taking_part():
    tournament = with_rounds(new_tournament(5), "A-B")
    tournament = tournament.with_round(swiss(1), tournament.rounds[0]._replace(byes=(Bye(C, "half"),)))
    for team in (A, C, D):
        tournament = withdraw_team(tournament, team)
    ranked = {row.record.team.id: row.record.ranked for row in rank_teams(tournament).rows}
    assert ranked == {A: True, B: True, C: True, D: False, E: True}


def test_an_unrated_one_does_not_take_the_rating_tie_break_from_the_others():
    tournament = with_rounds(new_tournament(3, "fide", tie_breaks=("fide_average_rating",)), "A=B")
    a, b, c = tournament.teams
    teams = (a._replace(rating=1800), b._replace(rating=1600), c._replace(withdrawn=True))
    assert values(replace(tournament, teams=teams), "fide_average_rating") == {B: 1800, A: 1600, C: 0}
