from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest

from tests.events import (
    A,
    B,
    C,
    D,
    E,
    closed,
    enter,
    new_tournament,
    pairs,
    points,
    ranks,
    score,
    swiss,
    values,
    with_rounds,
)
from tournaments.engine.actions.attendance import withdraw_team
from tournaments.engine.actions.progress import close_round, share_places
from tournaments.engine.actions.results import correct_result
from tournaments.engine.actions.settings import adjust_points
from tournaments.engine.next_round import is_final
from tournaments.engine.results import FightResult
from tournaments.engine.rules import CHAIN, PRESETS, automatic_rounds, chain_led_by
from tournaments.engine.seeding import seeded
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.standings.tiebreaks.base import Working, per_team
from tournaments.engine.standings.tiebreaks.cards import match_win_rates
from tournaments.engine.tournament import Bye, Fight, Round, RoundKey, Team


@pytest.mark.parametrize(
    ("teams", "rounds"), [(0, 1), (2, 1), (3, 2), (6, 3), (8, 3), (9, 4), (16, 4), (300, 9)]
)
def test_automatic_rounds_are_enough_to_find_a_winner(teams, rounds):
    assert automatic_rounds(teams) == rounds


def test_seeding_puts_rated_before_unrated_and_keeps_the_order_of_equals():
    teams = [
        Team(1, "u1"),
        Team(2, "z", rating=1500),
        Team(3, "u2"),
        Team(4, "a", rating=1500),
        Team(5, "x", rating=1900),
    ]
    assert [team.id for team in seeded(teams, PRESETS["club"])] == [5, 2, 4, 1, 3]


def test_fide_seeding_goes_by_rating_then_title_then_name():
    teams = [
        Team(1, "Zed", rating=2400),
        Team(2, "Ábel", rating=2400),
        Team(3, "Max", rating=2400, title="IM"),
    ]
    assert [team.id for team in seeded(teams, PRESETS["fide"])] == [3, 2, 1]


@pytest.mark.parametrize(
    ("leader", "order"), [("buchholz", "ABC"), ("median_buchholz", "BAC"), ("sonneborn_berger", "CBA")]
)
def test_the_leading_rule_orders_teams_level_on_points(monkeypatch, leader, order):
    figures = {
        "buchholz": (18, 17, 16),
        "median_buchholz": (11, 12, 10),
        "sonneborn_berger": (8, Decimal("9.5"), 10),
    }
    for key, three in figures.items():
        measure = per_team(lambda records, record, three=three: Working(three[record.team.id - 1], ()))
        monkeypatch.setitem(TIE_BREAKS, key, TIE_BREAKS[key]._replace(measure=measure))
    rows = rank_teams(new_tournament(3, tie_breaks=chain_led_by(leader))).rows
    assert "".join(row.record.team.name for row in rows) == order
    assert [row.ahead_by for row in rows] == [leader, leader, None]


def test_situation_12_teams_that_beat_each_other_stay_level_on_direct_encounter():
    rules = {"rounds": 4, "tie_breaks": chain_led_by("direct_encounter")}
    tournament = with_rounds(new_tournament(4, **rules), "A>B C>D", "B>A C>D", "A>D B>C")
    standings = rank_teams(tournament).rows
    assert values(tournament, "direct_encounter")[A] == 3
    assert [(row.record.team.id, row.ahead_by) for row in standings[:1]] == [(B, "direct_encounter")]

    tournament = with_rounds(new_tournament(4, **rules), "A>B C=D", "B>A C>D", "A>D B>C")
    assert values(tournament, "direct_encounter")[A] == values(tournament, "direct_encounter")[B] == 3
    assert [(row.record.team.id, row.ahead_by) for row in rank_teams(tournament).rows[:1]] == [
        (B, "buchholz")
    ]


def test_an_unfinished_fight_counts_for_nothing():
    tournament = with_rounds(new_tournament(4, rounds=4), "A>B C>D", "A>C B>D", "A-D B-C")
    finished = with_rounds(new_tournament(4, rounds=4), "A>B C>D", "A>C B>D")
    assert all(values(tournament, key) == values(finished, key) for key in CHAIN)


def test_wins_progressive_score_and_buchholz_cut_1():
    chain = ("wins", "progressive", "buchholz_cut1")
    tournament = with_rounds(
        new_tournament(5, rounds=4, tie_breaks=chain), "A>B C=D E", "A>E B>C D", "A=D B>E C"
    )
    assert values(tournament, "wins") == {A: 2, B: 2, C: 1, D: 1, E: 1}
    assert values(tournament, "progressive") == {A: 16, B: 9, C: 6, D: 10, E: 9}
    assert values(tournament, "buchholz_cut1") == {A: 11, B: 11, C: 11, D: 11, E: 13}


def test_a_penalty_counts_in_the_table_and_for_opponents():
    tournament = adjust_points(with_rounds(new_tournament(4), "A>B C>D"), A, Decimal("-1.5"), "Late")
    assert points(tournament)[A] == values(tournament, "buchholz")[B] == Decimal("1.5")
    assert ranks(tournament)[C] == 1


def all_level(teams=4, **rules):
    fights = " ".join(f"{chr(65 + n)}={chr(66 + n)}" for n in range(0, teams, 2))
    return close_round(with_rounds(new_tournament(teams, rounds=1, **rules), fights), swiss(1))


def test_teams_level_in_a_critical_place_meet_each_other_once_and_go_again_while_level():
    tournament = all_level()
    assert pairs(tournament) == [(A, B), (A, C), (A, D), (B, C), (B, D), (C, D)]
    beats = {(A, B): "a", (A, C): "b", (B, C): "a"}
    tournament = closed(tournament, lambda fight: beats.get((fight.a, fight.b), "a"))
    assert ranks(tournament) == {A: 1, B: 1, C: 1, D: 4}
    assert tournament.current == RoundKey("playoffs", 2)
    tournament = closed(tournament, lambda fight: "b")
    assert ranks(tournament) == {C: 1, B: 2, A: 3, D: 4}
    assert is_final(rank_teams(tournament))
    assert set(points(tournament).values()) == {1}


def test_a_tie_below_the_critical_places_is_shared():
    tournament = close_round(
        with_rounds(new_tournament(6, rounds=1, critical_places=1), "A>B C=D E=F"), swiss(1)
    )
    assert is_final(rank_teams(tournament))
    assert sorted(ranks(tournament).values()) == [1, 2, 2, 2, 2, 6]


@pytest.mark.parametrize(
    ("critical_places", "expected"), [(3, {A: 1, C: 1, B: 3, D: 3}), (0, {C: 1, A: 2, D: 3, B: 4})]
)
def test_score_made_decides_only_where_no_play_off_is_due(critical_places, expected):
    tournament = with_rounds(new_tournament(4, rounds=1, critical_places=critical_places), "A-B C-D")
    tournament = enter(enter(tournament, A, B, "a", score=score(1, 0)), C, D, "a", score=score(3, 2))
    assert ranks(tournament) == expected


def test_a_withdrawn_team_forfeits_its_play_off_bouts():
    tournament = withdraw_team(all_level(2), A, forfeit=True)
    assert tournament.playoffs[0].fights[0][3:5] == ("b", True)
    assert ranks(close_round(tournament, tournament.current)) == {B: 1, A: 2}


def test_the_organiser_may_declare_the_place_shared():
    tournament = share_places(all_level(2))
    assert (tournament.playoffs, ranks(tournament), is_final(rank_teams(tournament))) == (
        (),
        {A: 1, B: 1},
        True,
    )


def test_a_correction_that_ends_a_tie_takes_its_play_off_away():
    tournament = correct_result(all_level(2), swiss(1), (A, B), FightResult("b"))
    assert (tournament.playoffs, is_final(rank_teams(tournament))) == ((), True)


def test_a_new_tie_is_not_shared_just_because_an_old_one_was():
    tournament = correct_result(share_places(all_level(4)), swiss(1), (A, B), FightResult("a"))
    assert rank_teams(tournament).critical_ties == [[C, D]]


def card_event(*outcomes):
    """A's matches as games won and lost, or "bye"; each against a fresh opponent."""
    rounds = []
    for opponent, outcome in enumerate(outcomes, 2):
        if outcome == "bye":
            rounds.append(Round((Fight(19, 20, 1, "draw"),), (Bye(A),)))
        else:
            result = "draw" if outcome[0] == outcome[1] else "a" if outcome[0] > outcome[1] else "b"
            rounds.append(Round((Fight(A, opponent, 1, result, score=score(*outcome)),)))
    return replace(new_tournament(20, "cards", rounds=9), rounds=tuple(rounds))


WON, LOST = (2, 0), (0, 2)


@pytest.mark.parametrize(
    ("outcomes", "rate"),
    [
        ([WON] * 5 + [LOST] * 2 + [(1, 1)], Fraction(16, 24)),
        ([WON] + [LOST] * 3, Fraction(33, 100)),
        (["bye", WON, WON, LOST, LOST], Fraction(9, 15)),
    ],
)
def test_match_win_rate(outcomes, rate):
    assert match_win_rates(TeamRecords(card_event(*outcomes)))[A] == rate


def test_game_win_rate_and_the_opponents_means():
    tournament = card_event((2, 0), (2, 1), (1, 2), (2, 0))
    floor = Fraction(33, 100)
    assert values(tournament, "gw")[A] == Fraction(21, 30)
    assert values(tournament, "omw")[A] == (3 * floor + 1) / 4
    assert values(tournament, "ogw")[A] == (2 * floor + Fraction(1, 3) + Fraction(2, 3)) / 4


def test_a_bye_is_a_two_nil_win_and_gives_no_opponent():
    tournament = card_event("bye", (1, 2))
    assert (values(tournament, "gw")[A], values(tournament, "omw")[A]) == (Fraction(9, 15), 1)


def test_drawn_games_are_worth_one_game_point():
    tournament = enter(
        with_rounds(new_tournament(2, "cards"), "A-B"), A, B, "a", score=score(1, 0), drawn_games=1
    )
    assert values(tournament, "gw")[A] == Fraction(4, 6)
