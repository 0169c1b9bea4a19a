from tests.made_up import (
    A,
    B,
    C,
    D,
    E,
    new_tournament,
    values,
    with_rounds,
)
from tournaments.engine.rules import CHAIN, chain_led_by
from tournaments.engine.standings.table import rank_teams


def test_teams_that_beat_each_other_stay_level_on_direct_encounter():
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
