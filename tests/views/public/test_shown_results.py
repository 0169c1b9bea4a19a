"""Pages, screens, printouts and downloads all say what happened."""

import re
from decimal import Decimal

from tests.made_up import A, B, C, D, closed, enter, new_tournament, score, started, swiss, with_rounds
from tests.made_up_sheets import WON_BY_DAIHYOSEN, WON_ON_FEWER_POINTS, fought, semi_finals, with_names
from tests.views.public.visits import public_paths
from tournaments.engine.actions.attendance import withdraw_team
from tournaments.engine.actions.progress import pair_round
from tournaments.engine.actions.settings import adjust_points


def test_a_team_that_wins_on_fewer_points_is_the_winner_everywhere(visit):
    site = visit(fought(started(4, team_size=5), 1, WON_ON_FEWER_POINTS))
    for path in ("pairings/", "scoreboard/", "rounds/1/print/tables/"):
        assert "✓ 3(3)–2(4) B" in site.text(path)
        assert 'aria-label="A won"' in site.get(path).content.decode()
    for path in ("rounds/1/fights/1-2/", "rounds/1/print/sheets/", "teams/2/"):
        assert "A won, 3(3)–2(4)" in site.text(path)
    assert "Lost to A, 2(4)–3(3)" in site.text("teams/2/")
    row = site.rows("results.csv")[0]
    columns = ("Result", "Bouts won (Red)", "Score (Red)", "Bouts won (White)", "Score (White)")
    assert [row[column] for column in columns] == ["A won", "3", "3", "2", "4"]


def test_a_daihyosen_is_mentioned_everywhere(visit):
    site = visit(fought(semi_finals(), 1, WON_BY_DAIHYOSEN))
    paths = ("pairings/", "bracket/", "projector/", "scoreboard/", "rounds/cut-1/print/tables/", "teams/1/")
    for path in (*paths, "download/results.csv"):
        assert "decided by daihyōsen" in site.text(path), path
    assert "1 A 1(2) 4 D 1(2) ✓" in site.text("bracket/")


def test_a_result_without_a_score_is_marked_and_shows_none(visit):
    site = visit(enter(enter(started(4), A, B, "b"), C, D, "draw"))
    assert "A (0) L–W ✓ B (0) 2 C (0) Draw D (0)" in site.text("rounds/1/print/tables/")


def test_drawn_games_are_shown_and_downloaded(visit):
    state = with_rounds(new_tournament(4, "cards"), "A-B C-D")
    state = enter(state, A, B, "draw", score=score(1, 1), drawn_games=1)
    site = visit(enter(state, C, D, "a", score=score(1, 0)))
    assert "A (0) 1–1–1 B (0) 2 C (0) ✓ 1–0 D (0)" in site.text("rounds/1/print/tables/")
    assert "Lost to C (0–1)" in site.text("teams/4/")
    assert [row["Drawn games"] for row in site.rows("results.csv")] == ["1", "0"]


def test_the_fight_for_third_place_is_named(visit):
    site = visit(enter(closed(semi_finals()), A, C, "a"))
    printed = [f"rounds/cut-2/print/{layout}/" for layout in ("tables", "names", "slips", "sheets")]
    for path in (
        "pairings/",
        "scoreboard/",
        "projector/?show=pairings",
        "rounds/cut-2/fights/2-4/",
        *printed,
    ):
        assert "Third place" in site.text(path), path
    assert "Third place Fight 2" in site.text("teams/2/")
    assert "Third place Playing D" in site.text("teams/2/")
    assert "Third place" not in site.text("teams/1/")
    assert [row["Round"] for row in site.rows("pairings.csv")] == ["Final", "Third place"]


def test_namesakes_are_told_apart_everywhere(visit):
    state = with_names(started(2, rounds=1, top_cut=2), ("Lee", "Leeds"), ("Lee", "York"))
    site = visit(adjust_points(closed(state), A, Decimal(1), "Fair play"))
    # The files of the standings give the club in a column, and on a score sheet each fights under their own name.
    left_out = ("download", "sheets", "fights", "scoreboard")
    pages = [path for path in public_paths() if not any(word in path for word in left_out)]
    for path in (*pages, "download/results.csv"):
        assert not re.search(r"Lee\b(?! \()", site.text(path)), path
    assert "Red Lee (Leeds) White Lee (York)" in site.text("scoreboard/")
    assert site.rows("results.csv")[0]["Result"] == "Lee (Leeds) won"


def test_whoever_never_took_part_is_listed_last_without_a_rank(visit):
    site = visit(closed(pair_round(withdraw_team(new_tournament(3, rounds=1), A), swiss(1))))
    for path in ("", "embed/", "crosstable/", "projector/", "print/standings/", "print/crosstable/"):
        assert re.search(r"2 C .* – A \(?did not take part", site.text(path)), path
    assert [line["name"] for line in site.get("").context["podium"]] == ["B", "C"]
    assert "Rank – Points" in site.text("teams/1/")
    assert site.get("teams/3/").context["placing"] == ["B is above C on Points: 3 against 0."]
    last = site.rows("standings.csv")[-1]
    assert (last["Rank"], last["Name"], last["Not ranked"]) == ("", "A", "did not take part")
