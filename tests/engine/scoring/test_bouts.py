import pytest

from tests.made_up import A, B, closed, enter, lined_up, new_tournament, score, swiss, with_rounds
from tournaments.engine.actions.edits import swap_teams
from tournaments.engine.actions.entries import edit_team
from tournaments.engine.actions.sheets import make_call
from tournaments.engine.results import FightResult, version
from tournaments.engine.rules import Rules
from tournaments.engine.scoring.bouts import VACANT, bout_state, position_names, read_sheet
from tournaments.engine.scoring.individuals import individual_ranking
from tournaments.engine.scoring.lineups import sheet_of
from tournaments.engine.tournament import Bout
from tournaments.engine.wording.messages import Conflict, Refusal

THREE = Rules(team_size=3)


def bout(a, b):
    calls = ["a:men"] * min(a, 1) + ["b:kote"] * b + ["a:do"] * (a - 1)
    return Bout(calls=(*calls, *["time"] * (max(a, b) < 2)))


@pytest.mark.parametrize(
    ("bouts", "fight_result"),
    [
        ([(1, 0), (1, 0), (0, 2)], FightResult("a", score=score(2, 2))),
        ([(2, 0), (0, 1), (0, 0)], FightResult("a", score=score(2, 1))),
        ([(1, 0), (0, 1), (1, 1)], FightResult("draw", score=score(2, 2))),
    ],
)
def test_a_fight_goes_to_more_bouts_then_more_points(bouts, fight_result):
    assert read_sheet([bout(*each) for each in bouts], THREE, "rounds").fight_result == fight_result


def test_every_second_foul_gives_the_opponent_a_point():
    scores = [bout_state(Bout(calls=("a:hansoku",) * fouls), THREE).score for fouls in range(5)]
    assert scores == [(0, 0), (0, 0), (0, 1), (0, 1), (0, 2)]


@pytest.mark.parametrize(
    ("absent", "outcome"),
    [
        (Bout(a=VACANT), ("b", (0, 2))),
        (Bout(calls=("a:fusensho",)), ("a", (2, 0))),
        (Bout(VACANT, VACANT), ("draw", (0, 0))),
    ],
)
def test_an_absent_fighter_loses_two_nil(absent, outcome):
    state = bout_state(absent, THREE)
    assert (state.result, state.score) == outcome


def test_nothing_can_be_called_after_the_second_point():
    with pytest.raises(Refusal, match="bout is over"):
        bout_state(Bout(calls=("a:men", "a:men", "b:do")), THREE)


def test_a_level_fight_in_the_top_cut_goes_to_a_daihyosen_that_the_first_point_decides():
    level = [bout(1, 0), bout(0, 1), bout(0, 0)]
    assert read_sheet(level, THREE, "cut").running == 3
    assert read_sheet([*level, Bout(calls=("b:tsuki",))], THREE, "cut").fight_result == FightResult(
        "b", score=score(1, 1)
    )
    with pytest.raises(Refusal, match="cannot be drawn"):
        read_sheet([*level, Bout(calls=("time",))], THREE, "cut")


def test_boards_add_up_to_the_score():
    boards = [Bout(calls=(call,)) for call in ("a:win", "time", "b:win", "a:win")]
    assert read_sheet(boards, Rules(scoring="boards", team_size=4), "rounds").fight_result == FightResult(
        "a", score=score(2.5, 1.5)
    )


@pytest.fixture
def tournament():
    tournament = with_rounds(new_tournament(2, rounds=2, team_size=2), "A-B")
    return edit_team(edit_team(tournament, A, members=("Aki", "Abe", "Ama")), B, members=("Bo", "Bea"))


def called(tournament, *calls):
    for position, call in calls:
        tournament = make_call(tournament, tournament.current, (A, B), position, call, None)
    return tournament


def test_the_result_follows_the_sheet_and_goes_when_a_call_is_taken_back(tournament):
    tournament = called(tournament, (0, "a:men"), (0, "time"), (1, "time"))
    assert FightResult.of(tournament.rounds[0].fights[0]) == FightResult("a", score=score(1, 0))
    assert called(tournament, (1, None)).rounds[0].fights[0].result is None


def test_a_call_meant_for_an_older_sheet_is_refused(tournament):
    seen = version(tournament.rounds[0].fights[0])
    once = make_call(tournament, swiss(1), (A, B), 0, "a:men", seen)
    with pytest.raises(Conflict):
        make_call(once, swiss(1), (A, B), 0, "a:kote", seen)


def test_a_result_entered_directly_counts_in_place_of_the_sheet_until_it_is_cleared(tournament):
    tournament = called(
        enter(called(tournament, (0, "a:men")), A, B, "b", forfeit=True), (0, "time"), (1, "time")
    )
    assert FightResult.of(tournament.rounds[0].fights[0]) == FightResult("b", forfeit=True)
    tournament = enter(tournament, A, B, None)
    assert FightResult.of(tournament.rounds[0].fights[0]) == FightResult("a", score=score(1, 0))
    with pytest.raises(Refusal, match="follows from the score sheet"):
        enter(tournament, A, B, None)


def test_a_closed_rounds_sheet_can_be_put_right_without_changing_its_result(tournament):
    tournament = closed(called(tournament, (0, "a:men"), (0, "time"), (1, "time")))
    with pytest.raises(Refusal, match="is closed"):
        make_call(tournament, swiss(1), (A, B), 1, None, None)
    fight = make_call(tournament, swiss(1), (A, B), 1, None, None, even_if_closed=True).rounds[0].fights[0]
    assert (fight.result, fight.bouts[1].calls) == ("a", ())


def test_flipping_sides_keeps_the_line_ups(tournament):
    tournament = swap_teams(lined_up(tournament, [("Ama", "Bea"), ("Aki", "Bo")]), swiss(1), A, B)
    assert tournament.rounds[0].fights[0].bouts == (Bout("Bea", "Ama", (), 2, 3), Bout("Bo", "Aki", (), 1, 1))


def test_the_last_line_up_is_the_default_and_reserves_may_come_in(tournament):
    tournament = closed(lined_up(tournament, [("Ama", "Bea"), ("Aki", "Bo")]))
    fight = tournament.rounds[1].fights[0]
    assert [bout[:2] for bout in sheet_of(tournament, "rounds", fight).bouts] == [
        ("Ama", "Bea"),
        ("Aki", "Bo"),
    ]


@pytest.mark.parametrize(
    ("names", "cause"), [(("Aki", "Aki"), "listed twice"), (("Aki", "Bo"), "Bo is not a member of A")]
)
def test_a_wrong_line_up_is_refused(tournament, names, cause):
    with pytest.raises(Refusal, match=cause):
        lined_up(tournament, [(name, "") for name in names])


def test_individuals_rank_by_bouts_won_then_points(tournament):
    tournament = called(tournament, (0, "b:men"), (0, "a:do"), (0, "a:do"), (1, "b:kote"), (1, "time"))
    ranking = [
        (each.rank, each.name, each.won, each.made, each.conceded) for each in individual_ranking(tournament)
    ]
    assert ranking == [(1, "Aki", 1, 2, 1), (2, "Bea", 1, 1, 0), (3, "Bo", 0, 1, 2), (4, "Abe", 0, 0, 1)]


@pytest.mark.parametrize(("size", "possible"), [(1, False), (3, True)])
def test_a_win_on_level_points_is_possible_only_where_bouts_can_decide(size, possible):
    tournament = with_rounds(new_tournament(2, team_size=size), "A-B")
    if possible:
        assert enter(tournament, A, B, "a", score=score(2, 2)).rounds[0].fights[0].winner == A
    else:
        with pytest.raises(Refusal, match="2–2 contradicts"):
            enter(tournament, A, B, "a", score=score(2, 2))


@pytest.mark.parametrize(
    "names",
    [
        "Senpō Taishō",
        "Senpō Chūken Taishō",
        "Senpō Jihō Chūken Fukushō Taishō",
        "Senpō Jihō Goshō Chūken Sanshō Fukushō Taishō",
    ],
)
def test_positions_are_named_from_senpo_to_taisho(names):
    assert position_names(Rules(team_size=len(names.split()))) == names.split()


def test_taking_back_a_call_does_not_take_back_a_result_entered_directly(tournament):
    tournament = called(enter(tournament, A, B, "a"), (0, "a:men"), (0, "time"), (1, "time"), (1, None))
    assert tournament.rounds[0].fights[0].result == "a"
