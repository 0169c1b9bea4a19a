import pytest

from tests.made_up import A, B, C, D, closed, enter, score, started
from tests.made_up_sheets import LEVEL, WON_BY_DAIHYOSEN, WON_ON_FEWER_POINTS, fought, semi_finals, with_names
from tournaments.engine.wording.messages import Message
from tournaments.engine.wording.names import fight_name, round_name
from tournaments.engine.wording.readings import read_result, result_sentence


def first_fight(tournament):
    return tournament.find_round(tournament.current).fights[0]


def shown(tournament):
    """Between the names, and as a sentence."""
    fight = first_fight(tournament)
    return str(read_result(tournament, fight).between_names), str(result_sentence(tournament, fight))


def test_a_team_fight_reads_as_bouts_and_points_from_either_side():
    tournament = fought(started(2, team_size=5), 1, WON_ON_FEWER_POINTS)
    assert shown(tournament) == ("3(3)–2(4)", "A won, 3(3)–2(4)")
    assert (
        str(read_result(tournament, first_fight(tournament)).told(Message("Lost"), "b")) == "Lost, 2(4)–3(3)"
    )


def test_a_drawn_team_fight_keeps_its_bouts():
    assert shown(fought(started(2, team_size=5), 1, LEVEL)) == ("1(2)–1(2)", "draw, 1(2)–1(2)")


def test_a_win_after_a_daihyosen_says_so():
    tournament = fought(semi_finals(), 1, WON_BY_DAIHYOSEN)
    assert shown(tournament) == ("1(2)–1(2)", "D won, 1(2)–1(2), decided by daihyōsen")


@pytest.mark.parametrize(
    ("points", "expected"),
    [
        ((5, 2), ("(5)–(2)", "A won (5–2)")),
        ((3, 4), ("(3)–(4)", "A won (points 3–4), decided on bouts")),
        ((3, 3), ("(3)–(3)", "A won (points 3–3), decided on bouts")),
    ],
)
def test_a_team_result_entered_directly_gives_only_its_points(points, expected):
    assert shown(enter(started(2, team_size=5), A, B, "a", score=score(*points))) == expected


def test_level_points_in_the_cut_do_not_claim_to_know_what_decided():
    tournament = enter(semi_finals(), A, D, "a", score=score(0, 0))
    assert shown(tournament)[1] == "A won (points 0–0), decided on bouts or by daihyōsen"


def test_a_sheet_that_was_overruled_lends_no_bouts_to_the_result():
    tournament = fought(started(2, team_size=5), 1, WON_ON_FEWER_POINTS)
    assert shown(enter(tournament, A, B, "b", score=score(3, 4))) == ("(3)–(4)", "B won (4–3)")


@pytest.mark.parametrize(
    ("preset", "rules", "signs"),
    [
        ("kendo", {}, ["W–L", "L–W", "Draw"]),
        ("kendo", {"team_size": 5}, ["W–L", "L–W", "Draw"]),
        ("club", {}, ["1–0", "0–1", "½–½"]),
        ("fide", {}, ["1–0", "0–1", "½–½"]),
        ("club", {"team_size": 4}, ["W–L", "L–W", "Draw"]),
        ("club", {"tie_breaks": ("point_differential",)}, ["W–L", "L–W", "Draw"]),
    ],
)
def test_a_result_without_a_score_looks_like_one_only_in_chess(preset, rules, signs):
    tournament = started(2, preset, **rules)
    fight = first_fight(tournament)
    assert [shown(enter(tournament, fight.a, fight.b, result))[0] for result in ("a", "b", "draw")] == signs


def test_an_unusual_card_result_keeps_its_games():
    tournament = started(2, "cards")
    a, b = first_fight(tournament)[:2]
    assert shown(enter(tournament, a, b, "draw", score=score(1, 1), drawn_games=1)) == (
        "1–1–1",
        "draw (1–1–1)",
    )
    assert shown(enter(tournament, a, b, "b", score=score(0, 1))) == (
        "0–1",
        f"{tournament.label[b]} won (1–0)",
    )


def test_sentences_tell_namesakes_apart():
    tournament = enter(with_names(started(2), ("Lee", "Leeds"), ("Lee", "York")), A, B, "b")
    assert str(fight_name(tournament, first_fight(tournament))) == "Fight 1 (Lee (Leeds) – Lee (York))"
    assert shown(tournament)[1] == "Lee (York) won"


def test_only_the_fight_for_third_place_is_called_so():
    tournament = closed(semi_finals())
    names = [
        str(round_name(tournament, key, fight))
        for key, round_ in tournament.all_rounds()
        for fight in round_.fights
    ]
    assert names == ["Round 1", "Round 1", "Semi-finals", "Semi-finals", "Final", "Third place"]
    assert str(fight_name(tournament, tournament.cut[-1].fights[1])) == "Third place (B – D)"


def test_a_swiss_fight_is_not_taken_for_its_repeat_for_third_place():
    tournament = closed(enter(enter(semi_finals(), A, D, "a"), C, B, "b"))
    swiss, third = tournament.rounds[0].fights[1], tournament.cut[-1].fights[1]
    assert swiss[:3] == third[:3]
    assert [str(fight_name(tournament, each)) for each in (swiss, third)] == [
        "Fight 2 (C – D)",
        "Third place (C – D)",
    ]
