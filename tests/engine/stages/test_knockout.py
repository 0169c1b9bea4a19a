from dataclasses import replace

import pytest

from tests.made_up import closed, decided, enter, new_tournament, pairs, ranks, swiss, with_rounds
from tournaments.engine.actions.attendance import reinstate_team, withdraw_team
from tournaments.engine.actions.progress import close_round, undo_round
from tournaments.engine.actions.restoring import restore_rounds
from tournaments.engine.actions.results import correct_result
from tournaments.engine.checks.tournament import check_tournament
from tournaments.engine.next_round import is_final
from tournaments.engine.results import FightResult
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import Adjustment, RoundKey
from tournaments.engine.wording.messages import Refusal


def swiss_done(top_cut, teams=10, **rules):
    """The table runs 1, 2, 3 … with no tie."""
    fights = " ".join(f"{chr(65 + n)}={chr(66 + n)}" for n in range(0, teams, 2))
    tournament = with_rounds(new_tournament(teams, rounds=1, top_cut=top_cut, **rules), fights)
    return replace(
        tournament,
        adjustments=tuple(Adjustment(team.id, 50 - team.id, "seeding") for team in tournament.teams),
    )


def cut(top_cut, **rules):
    return close_round(swiss_done(top_cut, **rules), swiss(1))


def test_the_bracket_keeps_the_top_seeds_apart_until_the_end():
    tournament = cut(8)
    assert pairs(tournament) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert pairs(closed(tournament)) == [(1, 4), (2, 3)]


@pytest.mark.parametrize("size", range(2, 21))
def test_any_size_of_cut_ends_with_the_favourites_in_order(size):
    tournament = cut(size, teams=20, third_place=True)
    while not is_final(rank_teams(tournament)):
        check_tournament(tournament)
        tournament = closed(tournament)
    assert list(ranks(tournament)) == list(ranks(tournament).values()) == list(range(1, 21))
    assert sum(len(round_.fights) for round_ in tournament.cut) == size - 1 + (size >= 4)


def test_the_final_ranking_joins_both_stages():
    tournament = cut(8, third_place=True)
    for _ in range(3):
        tournament = closed(tournament, lambda fight: "b")
    assert list(ranks(tournament)) == [8, 7, 6, 5, 1, 2, 3, 4, 9, 10]
    assert [row.ahead_by for row in rank_teams(tournament).rows] == ["cut"] * 4 + ["points"] * 3 + [
        "cut",
        "points",
        None,
    ]


def test_a_tie_on_the_line_is_played_off_first():
    tournament = close_round(
        with_rounds(new_tournament(4, "cards", rounds=1, top_cut=3), "A>B C>D"), swiss(1)
    )
    assert (tournament.current, pairs(tournament)) == (RoundKey("playoffs", 1), [(2, 4)])
    assert sorted(closed(tournament, lambda fight: "b").cut[0].teams) == [1, 3, 4]


@pytest.mark.parametrize("drawn", [False, True])
def test_a_team_that_drops_before_the_cut_is_replaced_by_the_next(drawn):
    tournament = withdraw_team(cut(4) if drawn else swiss_done(4), 2)
    assert pairs(tournament if drawn else close_round(tournament, swiss(1))) == [(1, 5), (3, 4)]


def test_a_team_that_drops_once_the_cut_has_begun_forfeits():
    tournament = withdraw_team(enter(cut(4), 1, 4, "a"), 2, forfeit=True)
    assert pairs(close_round(tournament, tournament.current)) == [(1, 3)]


@pytest.mark.parametrize("fight_result", [FightResult("draw"), FightResult("neither", True)])
def test_someone_must_win(fight_result):
    with pytest.raises(Refusal, match="Enter the winner"):
        enter(cut(2), 1, 2, fight_result.result, forfeit=fight_result.forfeit)


def test_a_correction_sends_the_right_team_on_unless_the_wrong_one_has_fought_again():
    semi_finals, first = closed(cut(8)), RoundKey("cut", 1)
    assert pairs(correct_result(enter(semi_finals, 2, 3, "a"), first, (1, 8), FightResult("b"))) == [
        (4, 8),
        (2, 3),
    ]
    with pytest.raises(Refusal, match="Undo the later rounds"):
        correct_result(decided(semi_finals), first, (1, 8), FightResult("b"))
    undone = correct_result(decided(semi_finals), first, (1, 8), FightResult("b"), undo_later=True)
    assert pairs(close_round(undone, first)) == [(4, 8), (2, 3)]


def test_undoing_the_cut_opens_the_last_swiss_round_again():
    assert undo_round(cut(4), RoundKey("cut", 1)) == swiss_done(4)


def test_a_correction_draws_a_cut_again_that_has_not_begun():
    tournament = close_round(with_rounds(new_tournament(4, "club", rounds=1, top_cut=2), "A>B C>D"), swiss(1))
    assert pairs(correct_result(tournament, swiss(1), (1, 2), FightResult("b"))) == [(2, 3)]
    assert pairs(correct_result(decided(tournament), swiss(1), (1, 2), FightResult("b"))) == [(1, 3)]


def test_a_withdrawal_from_the_cut_can_be_taken_back():
    for tournament in (cut(4), enter(cut(4), 2, 3, "a")):
        assert reinstate_team(withdraw_team(tournament, 1), 1) == tournament


def test_a_critical_place_below_the_cut_is_still_played_off():
    tournament = close_round(with_rounds(new_tournament(4, rounds=1, top_cut=2), "A>B C>D"), swiss(1))
    assert (tournament.current, pairs(tournament)) == (RoundKey("playoffs", 1), [(2, 4)])


def test_withdrawing_a_no_show_after_its_forfeit_leaves_the_bracket_alone():
    tournament = enter(cut(4), 1, 4, "b", forfeit=True)
    assert withdraw_team(tournament, 1).cut == tournament.cut


def test_a_restored_cut_takes_account_of_a_withdrawal_since():
    earlier = enter(cut(4), 2, 3, "a")
    restored = restore_rounds(withdraw_team(undo_round(earlier, earlier.current), 1), earlier)
    assert [fight.winner for fight in restored.cut[0].fights] == [4, 2]
