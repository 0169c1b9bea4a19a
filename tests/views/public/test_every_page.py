"""What holds for every public address: no draft shows, names stay text, and no query breaks it."""

import csv
import io
import json
from dataclasses import replace

import pytest
from python_calamine import CalamineWorkbook

from tests.made_up import (
    A,
    B,
    closed,
    new_tournament,
    started,
    swiss,
)
from tests.pages import stored, text
from tests.views.public.visits import public_paths
from tournaments.engine.actions import attendance, edits, entries, settings
from tournaments.engine.demo import demo_tournament
from tournaments.services.changes import change_tournament


def test_a_draft_shows_in_no_public_page_download_or_api_reply(client, store):
    draft = closed(settings.change_rules(started(6), replace(started(6).rules, drafts=True)))
    tournament = store(draft)
    api = f"/api/tournaments/{tournament.slug}"
    home = tournament.get_absolute_url()
    urls = [home + path for path in public_paths() if "xlsx" not in path]
    urls += [api, f"{api}/standings"]

    def everything():
        return [client.get(url).content.replace(str(tournament.revision).encode(), b"") for url in urls]

    before = everything()
    change_tournament(tournament, "owner", lambda state: edits.swap_teams(state, swiss(2), A, B))
    assert everything() == before
    assert not any(b"Round 2" in page for page in before)
    assert client.get(f"{home}rounds/2/").status_code == 404
    assert client.get(f"{api}/rounds/2").status_code == 404


HOSTILE = [
    '<img src=x onerror="alert(1)">',
    "=1+1",
    "\"'; DROP TABLE--",
    "שלום 🥋",
    "%(name)s {{ 7|add:7 }}",
    "two\r\nlines",
]


@pytest.mark.parametrize("name", HOSTILE)
def test_names_stay_text_everywhere(organiser, store, name):
    state = entries.edit_team(started(4), A, name=name, club=name, members=(name,))
    tournament = store(
        settings.adjust_points(replace(closed(state), name=name), A, state.rules.points.win, name)
    )
    change_tournament(tournament, name, lambda state: attendance.withdraw_team(state, A))
    line, home = " ".join(name.split()), tournament.get_absolute_url()
    manage = [
        "rounds/1/",
        "rounds/2/",
        "rounds/2/edit/",
        "teams/",
        "teams/1/",
        "check-in/",
        "history/",
        "settings/",
        "delete/",
    ]
    for url in [
        "/",
        *(home + path for path in public_paths()),
        *(tournament.manage_url + path for path in manage),
    ]:
        response = organiser.get(url)
        assert response.status_code == 200, url
        assert "\n" not in response.get("Content-Disposition", "")
        if response["Content-Type"].startswith("text/html"):
            assert b"<img src=x" not in response.content
            assert line in text(response), url

    rows = list(
        csv.reader(io.StringIO(organiser.get(f"{home}download/standings.csv").content.decode("utf-8-sig")))
    )
    assert rows[1][1] == ("'=1+1" if name == "=1+1" else line)
    book = CalamineWorkbook.from_filelike(
        io.BytesIO(organiser.get(f"{home}download/tournament.xlsx").content)
    )
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1][1] == line
    assert json.loads(organiser.get(f"{home}download/tournament.json").content)["teams"][0]["name"] == line
    assert stored(tournament).team[A].name == line


@pytest.mark.parametrize(
    "query",
    ["page=-1", "page=x", "after=99", "after=²", "area=0", "area=999", "q=%ff", "rule=x", "show=bracket"],
)
@pytest.mark.parametrize("state", [new_tournament(0), demo_tournament()], ids=["empty", "running"])
def test_an_odd_query_never_breaks_a_page(client, store, state, query):
    home = store(state).get_absolute_url()
    assert {client.get(f"{home}{path}?{query}").status_code for path in public_paths()} <= {200, 404, 409}


def test_a_nul_in_an_address_is_refused(db, client):
    assert client.get("/admin/tournaments/team/?q=%00").status_code == 400
