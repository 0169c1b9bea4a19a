import pytest

from tests.events import A, B, C, D, closed, enter, score, started
from tests.sheet_events import LEVEL, WON_BY_DAIHYOSEN, WON_ON_FEWER_POINTS, fought, semi_finals, with_names
from tournaments.engine.wording.messages import Message
from tournaments.engine.wording.readings import read_result, verdict_name
from tournaments.engine.wording.vocabulary import fight_name, round_name


def first_fight(event):
    return event.find_round(event.current).fights[0]


def shown(event):
    """Between the names, and as a sentence."""
    fight = first_fight(event)
    return str(read_result(event, fight).between_names), str(verdict_name(event, fight))


def test_a_team_fight_reads_as_bouts_and_points_from_either_side():
    event = fought(started(2, team_size=5), 1, WON_ON_FEWER_POINTS)
    assert shown(event) == ("3(3)–2(4)", "A won, 3(3)–2(4)")
    assert str(read_result(event, first_fight(event)).told(Message("Lost"), "b")) == "Lost, 2(4)–3(3)"


def test_a_drawn_team_fight_keeps_its_bouts():
    assert shown(fought(started(2, team_size=5), 1, LEVEL)) == ("1(2)–1(2)", "draw, 1(2)–1(2)")


def test_a_win_after_a_daihyosen_says_so():
    event = fought(semi_finals(), 1, WON_BY_DAIHYOSEN)
    assert shown(event) == ("1(2)–1(2)", "D won, 1(2)–1(2), decided by daihyōsen")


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
    event = enter(semi_finals(), A, D, "a", score=score(0, 0))
    assert shown(event)[1] == "A won (points 0–0), decided on bouts or by daihyōsen"


def test_a_sheet_that_was_overruled_lends_no_bouts_to_the_result():
    event = fought(started(2, team_size=5), 1, WON_ON_FEWER_POINTS)
    assert shown(enter(event, A, B, "b", score=score(3, 4))) == ("(3)–(4)", "B won (4–3)")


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
    event = started(2, preset, **rules)
    fight = first_fight(event)
    assert [shown(enter(event, fight.a, fight.b, result))[0] for result in ("a", "b", "draw")] == signs


def test_an_unusual_card_result_keeps_its_games():
    event = started(2, "cards")
    a, b = first_fight(event)[:2]
    assert shown(enter(event, a, b, "draw", score=score(1, 1), drawn_games=1)) == ("1–1–1", "draw (1–1–1)")
    assert shown(enter(event, a, b, "b", score=score(0, 1))) == ("0–1", f"{event.label[b]} won (1–0)")


def test_sentences_tell_namesakes_apart():
    event = enter(with_names(started(2), ("Lee", "Leeds"), ("Lee", "York")), A, B, "b")
    assert str(fight_name(event, first_fight(event))) == "Fight 1 (Lee (Leeds) – Lee (York))"
    assert shown(event)[1] == "Lee (York) won"


def test_only_the_fight_for_third_place_is_called_so():
    event = closed(semi_finals())
    names = [
        str(round_name(event, key, fight)) for key, round_ in event.all_rounds() for fight in round_.fights
    ]
    assert names == ["Round 1", "Round 1", "Semi-finals", "Semi-finals", "Final", "Third place"]
    assert str(fight_name(event, event.cut[-1].fights[1])) == "Third place (B – D)"


def test_a_swiss_fight_is_not_taken_for_its_repeat_for_third_place():
    event = closed(enter(enter(semi_finals(), A, D, "a"), C, B, "b"))
    swiss, third = event.rounds[0].fights[1], event.cut[-1].fights[1]
    assert swiss[:3] == third[:3]
    assert [str(fight_name(event, each)) for each in (swiss, third)] == [
        "Fight 2 (C – D)",
        "Third place (C – D)",
    ]
