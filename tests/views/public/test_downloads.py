"""The files that anyone may download."""

import io
import zipfile
from dataclasses import replace
from decimal import Decimal

from python_calamine import CalamineWorkbook

from tests.made_up import A, B, enter, new_tournament, score, started, swiss, with_rounds
from tournaments.engine.actions import attendance, entries, settings
from tournaments.engine.actions.attendance import withdraw_team
from tournaments.engine.actions.progress import pair_round
from tournaments.engine.actions.settings import adjust_points
from tournaments.formats.document import read_document
from tournaments.formats.files import read_file


def test_a_public_download_holds_only_what_the_pages_show(client, store):
    state = entries.edit_team(started(4, "cards", seed=987654), A, born="1990/12/31", table=4)
    state = settings.keep_apart(attendance.set_absence(state, B, 2, "half"), A, B)
    state = settings.change_rules(state, replace(state.rules, tie_breaks=("gw",)))
    home = store(state).get_absolute_url()
    document = client.get(f"{home}download/tournament.json").content
    assert not any(
        secret in document for secret in (b"1990", b"987654", b"half", b"apart", b"history", b"table")
    )
    assert b"1990" not in client.get(f"{home}download/tournament.trf").content
    assert read_document(document).rounds == state.rounds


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


def test_the_downloaded_standings_still_read_as_a_list_of_names(visit):
    state = adjust_points(
        pair_round(withdraw_team(new_tournament(3), A), swiss(1)), B, Decimal(1), "Fair play"
    )
    teams = read_file(visit(state).get("download/standings.csv").content, "Cup").tournament.teams
    assert [(team.name, team.club, team.members) for team in teams] == [(name, "", ()) for name in "BCA"]
