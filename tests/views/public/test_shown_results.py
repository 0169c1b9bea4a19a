"""Pages, screens, printouts and downloads all say what happened."""

import csv
import io
import re
import zipfile
from dataclasses import replace
from decimal import Decimal

import pytest
from python_calamine import CalamineWorkbook

from tests.events import A, B, C, D, closed, enter, new_tournament, played, score, started, swiss, with_rounds
from tests.pages import text
from tests.sheet_events import WON_BY_DAIHYOSEN, WON_ON_FEWER_POINTS, fought, semi_finals, with_names
from tests.views.public.test_pages import public_paths
from tournaments.engine.actions.attendance import withdraw_team
from tournaments.engine.actions.entries import edit_team
from tournaments.engine.actions.progress import pair_round
from tournaments.engine.actions.results import correct_result
from tournaments.engine.actions.settings import adjust_points
from tournaments.engine.results import FightResult
from tournaments.engine.tournament import VACANT
from tournaments.formats.files import read_file
from tournaments.selectors import winners
from tournaments.services.changes import change_tournament


class Visit:
    def __init__(self, client, tournament):
        self.get = lambda path: client.get(tournament.get_absolute_url() + path)

    def text(self, path=""):
        return text(self.get(path))

    def rows(self, name):
        return list(csv.DictReader(io.StringIO(self.get(f"download/{name}").content.decode("utf-8-sig"))))


@pytest.fixture
def visit(client, store):
    return lambda state: Visit(client, store(state))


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


def test_the_chart_gives_the_swiss_rank_of_a_low_seed_who_wins_the_cut(visit):
    state = closed(with_rounds(new_tournament(4, rounds=2, top_cut=4), "A>B C>D", "A>C B>D"))
    for _ in ("semi-finals", "final"):
        state = closed(state, lambda fight: "b")
    page = visit(state).get("teams/4/")
    assert page.context["line"]["rank"] == "1"
    assert [dot["rank"] for dot in page.context["chart"]["dots"]] == ["3", "4"]


def test_the_bracket_keeps_its_seeds_after_a_correction(visit):
    corrected = correct_result(enter(semi_finals(), A, D, "a"), swiss(1), (A, B), FightResult("b"))
    assert "Semi-finals 1 A ✓ 4 D 2 C 3 B" in visit(corrected).text("bracket/")


def test_the_floor_of_a_rate_is_a_line_of_its_own(visit):
    state = enter(with_rounds(new_tournament(2, "cards"), "A-B"), A, B, "a", score=score(2, 0))
    site = visit(state)
    own, opponents = site.text("teams/2/why/?rule=gw"), site.text("teams/1/why/?rule=omw")
    assert "Sum divided by 6 0.00% Raised to the lowest rate that counts +33.00% Value 33.00%" in own
    assert "Beat B 0 0.00% Raised to the lowest rate that counts +33.00% Sum divided by 1 33.00%" in opponents


def test_fides_adjustments_are_lines_of_their_own(visit):
    state = with_rounds(new_tournament(4, "fide"), "A>B C=D", "C=D A")
    assert (
        "1 Beat B 0 0 The rounds that this opponent missed at the end count as draws +0.5 "
        "2 Bye 0 Not played, so it counts as a game against a dummy opponent +1 Value 1.5"
    ) in visit(state).text("teams/1/why/?rule=fide_buchholz")


def test_namesakes_are_told_apart_everywhere(visit):
    state = with_names(started(2, rounds=1, top_cut=2), ("Lee", "Leeds"), ("Lee", "York"))
    site = visit(adjust_points(closed(state), A, Decimal(1), "Fair play"))
    # The table's own files give the club in a column, and on a score sheet each fights under their own name.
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


def test_downloads_give_the_penalty_and_the_rates_of_the_page(visit):
    state = enter(with_rounds(new_tournament(2, "cards"), "A-B"), A, B, "a", score=score(2, 1))
    site = visit(adjust_points(state, A, Decimal(-1), "Late"))
    assert "33.00% 66.67% 33.33%" in site.text()
    row = site.rows("standings.csv")[0]
    assert (row["Game-win rate"], row["Penalty or bonus"], row["Points"]) == ("66.67%", "-1", "2")
    workbook = site.get("download/tournament.xlsx").content
    sheet = CalamineWorkbook.from_filelike(io.BytesIO(workbook)).get_sheet_by_index(
        0, load_merged_cells=False
    )
    assert dict(zip(*sheet.to_python()[:2], strict=True))["Game-win rate"] == 0.6667
    assert b'formatCode="0.00%"' in zipfile.ZipFile(io.BytesIO(workbook)).read("xl/styles.xml")


def test_the_downloaded_table_still_reads_as_a_list_of_names(visit):
    state = adjust_points(
        pair_round(withdraw_team(new_tournament(3), A), swiss(1)), B, Decimal(1), "Fair play"
    )
    teams = read_file(visit(state).get("download/standings.csv").content, "Cup").tournament.teams
    assert [(team.name, team.club, team.members) for team in teams] == [(name, "", ()) for name in "BCA"]


def test_an_empty_position_is_not_listed_as_a_member(visit):
    state = edit_team(new_tournament(2, team_size=3), A, members=("Satō", VACANT, "Tanaka"))
    assert visit(state).get("teams/1/").context["about"] == "Satō, Tanaka"


def test_an_organiser_can_open_a_fight_of_a_draft(organiser, store):
    manage = store(started(2, drafts=True)).manage_url
    assert (
        f'<a href="{manage}rounds/1/fights/1-2/">More</a>'
        in organiser.get(f"{manage}rounds/1/").content.decode()
    )


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (new_tournament(2), "Not started"),
        (played(4, 2), "Round 2"),
        (semi_finals(), "Top cut"),
        (closed(started(2)), "Finished .* Winner: A"),
        (closed(started(2, "club"), lambda fight: "draw"), "Finished .* Joint winners: A, B"),
        (closed(closed(semi_finals(), lambda fight: "b")), "Finished .* Winner: B"),
    ],
    ids=["new", "running", "cut", "won", "shared", "won in the cut"],
)
def test_the_front_page_says_where_each_event_stands(client, store, state, expected):
    store(state, visibility="listed")
    assert re.search(f"entries · {expected}", text(client.get("/")))


def test_the_front_page_follows_a_correction(organiser, store):
    tournament = store(closed(started(2)))
    assert "Winner: A" in text(organiser.get("/"))
    change_tournament(
        tournament, "owner", lambda state: correct_result(state, swiss(1), (A, B), FightResult("b"))
    )
    assert "Winner: B" in text(organiser.get("/"))


def test_the_front_page_loads_only_ended_events_once_and_few_at_a_time(client, store, monkeypatch):
    for name, state in [("Old", closed(started(2))), ("New", closed(started(2))), ("On", started(2))]:
        store(replace(state, name=name), visibility="listed")
    loaded, snapshot = [], winners.snapshot
    monkeypatch.setattr(winners, "LOADED_PER_VISIT", 2)
    monkeypatch.setattr(winners, "snapshot", lambda row: loaded.append(row.name) or snapshot(row))
    assert [text(client.get("/")).count("Winner: A") for _ in range(3)] == [1, 2, 2]
    assert loaded == ["New", "Old"]
