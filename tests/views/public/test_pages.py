import csv
import io
import json
from dataclasses import replace
from decimal import Decimal

import pytest
from python_calamine import CalamineWorkbook

from tests.events import CASES, A, B, closed, new_tournament, played, started, swiss, with_rounds
from tests.pages import stored, text
from tests.views.test_permissions import HALL
from tournaments.engine.actions import attendance, edits, entries, settings
from tournaments.engine.actions.results import correct_result
from tournaments.engine.demo import demo_tournament
from tournaments.engine.results import FightResult
from tournaments.engine.tournament import Adjustment
from tournaments.formats.document import read_document
from tournaments.presenters.downloads import DOWNLOADS
from tournaments.selectors.snapshots import snapshot
from tournaments.services.changes import change_tournament


def public_paths(fight="1-2"):
    parts = {"<key>": "1", "<a>-<b>": fight, "<number>": "1"}
    for route in HALL:
        for name, value in parts.items():
            route = route.replace(name, value)
        if "<layout>" in route:
            layouts = (
                ("tables", "names", "slips", "sheets")
                if "rounds" in route
                else ("standings", "crosstable", "poster")
            )
            yield from (route.replace("<layout>", layout) for layout in layouts)
        elif "<name>" in route:
            yield from (route.replace("<name>", name) for name in DOWNLOADS)
        elif route != "events":
            yield route


def test_situation_20_a_value_opens_to_its_terms_and_names_the_deciding_rule(client, store):
    home = store(
        read_document((CASES / "eight-teams-final-sonneborn-berger.json").read_bytes())
    ).get_absolute_url()
    assert f'href="{home}teams/5/why/?rule=sonneborn_berger"' in client.get(home).content.decode()
    assert "Team 4 7 3 2–1–0 8.5 11 3 0 4 Sonneborn-Berger" in text(client.get(home))
    working = text(client.get(f"{home}teams/5/why/?rule=sonneborn_berger"))
    assert "1 Beat Team 6 0 0 2 Drew with Team 8 5 2.5 3 Beat Team 1 3 3 Value 5.5" in working
    assert "Team 4 is above Team 5 on Sonneborn-Berger: 8.5 against 5.5." in working


def test_pairings_mark_and_explain_floats_rematches_and_byes(client, store):
    state = closed(with_rounds(new_tournament(3, rounds=4), "A>B C", "A>C B", "B>C A"))
    page = text(client.get(f"{store(state).get_absolute_url()}pairings/"))
    assert "Float Rematch A floated down: nobody else is on 9 points. A rematch" in page
    assert "C Bye Group B An odd number were present. The bye is worth 3 points." in page


def test_a_draft_shows_in_no_public_page_download_or_api_reply(client, store):
    draft = closed(settings.change_rules(started(6), replace(started(6).rules, drafts=True)))
    tournament = store(draft)
    api = f"/api/tournaments/{tournament.slug}"
    urls = [tournament.get_absolute_url() + path for path in public_paths() if "xlsx" not in path] + [
        api,
        f"{api}/standings",
    ]

    def everything():
        return [client.get(url).content.replace(str(tournament.revision).encode(), b"") for url in urls]

    before = everything()
    change_tournament(tournament, "owner", lambda state: edits.swap_teams(state, swiss(2), A, B))
    assert everything() == before
    assert not any(b"Round 2" in page for page in before)
    assert (
        client.get(f"{tournament.get_absolute_url()}rounds/2/").status_code
        == client.get(f"{api}/rounds/2").status_code
        == 404
    )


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


def test_only_listed_tournaments_are_on_the_front_page(client, store):
    for visibility in ("listed", "unlisted", "private"):
        store(replace(new_tournament(2), name=f"Cup {visibility}"), visibility=visibility)
    assert text(client.get("/")).count("Cup ") == text(client.get("/")).count("Cup listed") == 1


def test_names_are_found_whatever_their_case_and_accents(client, store):
    state = entries.edit_team(entries.edit_team(started(4), A, name="Søren Müller"), B, members=("Inés",))
    home = store(state).get_absolute_url()
    assert "Søren Müller Fight 1 · Opponent: B" in text(client.get(f"{home}find/?q=MULLER soren"))
    assert [line["name"] for line in client.get(f"{home}?q=ines").context["table"]["lines"]] == ["B"]


def test_long_tables_are_paged_and_earlier_rounds_can_be_seen(client, store):
    home = store(played(250, 3)).get_absolute_url()
    assert "201–250 of 250" in text(client.get(f"{home}?page=3"))
    assert client.get(f"{home}?after=1").context["table"]["lines"][0]["record"] == "1–0–0"


@pytest.mark.django_db(transaction=True)
def test_the_rank_chart_follows_a_correction(store):
    tournament = store(closed(with_rounds(new_tournament(4), "A>B C=D")))
    assert snapshot(tournament).ranks_by_round[0][A] == 1
    after = change_tournament(
        tournament, "owner", lambda state: correct_result(state, swiss(1), (A, B), FightResult("b"))
    )
    assert after.ranks_by_round[0][A] == 4


def test_only_the_embedded_table_may_be_framed(client, store):
    home = store(started(4)).get_absolute_url()
    embedded, page = client.get(f"{home}embed/"), client.get(home)
    assert ("X-Frame-Options" in embedded, page["X-Frame-Options"]) == (False, "DENY")
    assert embedded["Content-Security-Policy"].endswith("frame-ancestors *")
    assert page["Content-Security-Policy"].startswith("default-src 'self';")
    assert page["Referrer-Policy"] == "strict-origin"


def test_the_scoreboard_shows_the_fight_that_is_on_and_the_next(client, store):
    state = demo_tournament()
    on, following = (state.team[state.rounds[2].fights[table].a].name for table in (3, 5))
    page = text(client.get(f"{store(state).get_absolute_url()}scoreboard/?area=2"))
    assert f"Red {on}" in page
    assert f"Next {following}" in page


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


def test_a_penalty_and_the_total_below_zero_have_the_same_minus_sign(client, store):
    state = replace(started(4), adjustments=(Adjustment(1, Decimal(-1), "Late"),))
    assert "A −1 −1" in text(client.get(store(state).get_absolute_url()))
