import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.made_up import A, B, closed, decided, enter, played, started
from tests.showcase import showcase
from tests.system.browser.steps import PHONE, standings_order, win
from tournaments.engine.actions.entries import edit_team
from tournaments.services.changes import change_tournament
from tournaments.services.tournaments import run_clock, set_visibility


def test_a_result_arrives_on_a_second_page(open_page, store, owner):
    tournament = store(started(4))
    phone = open_page(tournament.get_absolute_url(), **PHONE)
    win(open_page(tournament.manage_url, owner), "D")
    expect(standings_order(phone).first).to_have_text("D")


def test_an_update_keeps_the_scroll_position_and_what_is_open(open_page, store):
    tournament = store(closed(played(60, 2)))
    phone = open_page(tournament.get_absolute_url(), **PHONE)
    phone.locator(".standings tbody tr").nth(40).locator("a.working-link").last.click()
    expect(phone.locator("dialog")).to_contain_text("Point Differential")
    team = open_page(f"{tournament.get_absolute_url()}teams/1/")
    team.get_by_role("link", name="Sonneborn-Berger").click()
    where = "[scrollY > 1000, document.querySelector('.scroll-frame').scrollLeft]"
    before = phone.evaluate(where)

    change_tournament(tournament, "owner", decided)
    for page in (phone, team):
        expect(page.locator("#live")).to_have_attribute("data-revision", str(tournament.revision))
    assert phone.evaluate(where) == before
    assert before[0] and before[1]
    expect(phone.locator("dialog")).to_contain_text(re.compile(r"3\s*(Beat|Lost to)"))
    expect(team.locator("dialog table")).to_be_visible()


def test_a_page_shows_when_it_is_stale_and_catches_up(open_page, store):
    tournament = store(started(4))
    phone = open_page(tournament.get_absolute_url(), **PHONE)
    phone.context.set_offline(True)
    expect(phone.locator("#stale")).to_be_visible()
    change_tournament(tournament, "owner", lambda state: enter(state, A, B, "b"))
    phone.context.set_offline(False)
    expect(standings_order(phone).first).to_have_text("B")
    expect(phone.locator("#stale")).to_be_hidden()


def test_an_open_page_goes_when_the_tournament_is_made_private(open_page, store, owner):
    tournament = store(started(4))
    phone, manage = open_page(tournament.get_absolute_url()), open_page(tournament.manage_url, owner)
    set_visibility(tournament, "owner", "private")
    expect(phone.get_by_text("may be private")).to_be_visible()
    expect(manage.locator("body")).to_have_attribute("data-stream", re.compile("key="))
    change_tournament(tournament, "owner", decided)
    expect(manage.locator("#missing")).to_contain_text("All results are in")


def test_the_browser_remembers_whose_it_is(open_page, store):
    tournament = store(edit_team(started(30), 8, name="Zoë Lefèvre"))
    phone = open_page(tournament.get_absolute_url(), **PHONE)
    phone.get_by_role("link", name="Where do I play?").click()
    phone.get_by_label("Find a name").fill("zoe lefe")
    expect(phone.locator(".tiles a")).to_have_count(1)
    phone.locator(".tiles a").click()
    expect(phone.locator(".current-fight")).to_contain_text(
        re.compile(r"Fight 4\s*White\s*Opponent:\s+Team 7")
    )
    phone.goto(tournament.get_absolute_url())
    expect(phone.locator("tr.favourite")).to_contain_text("Zoë Lefèvre")
    expect(phone.get_by_role("link", name="★ Zoë Lefèvre")).to_be_visible()


def test_the_projector_turns_its_pages_and_shows_the_clock(open_page, store):
    tournament = store(started(30))
    page = open_page("/")
    page.clock.install()
    page.goto(f"{tournament.get_absolute_url()}projector/")
    run_clock(tournament, "owner", "start", 40)
    expect(page.locator(".clock")).to_have_text(re.compile(r"39:\d\d|40:00"))
    for shown in ("2 / 2", "1 / 2"):
        page.clock.run_for(10_000)
        expect(page.locator(".page")).to_have_text(shown)


def test_a_first_visit_to_the_standings_is_under_100_kb(open_page, store):
    page = open_page(store(played(256, 8)).get_absolute_url())
    page.wait_for_load_state()
    sizes = page.evaluate(
        "performance.getEntries().filter(entry => entry.transferSize).map(entry => entry.transferSize)"
    )
    assert len(sizes) > 3
    assert sum(sizes) < 100_000


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed.")
@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_sixty_one_teams_fit_on_paper(open_page, store, paper):
    state = started(61)
    long = "Real Asociación Deportiva y Cultural de Kendo de la Comunidad Autónoma del Principado"
    teams = tuple(
        team._replace(name=f"{team.name} {long * (team.id % 5 == 0)}".strip()) for team in state.teams
    )
    page = open_page("/")
    home = store(replace(state, teams=teams)).get_absolute_url()

    def printed(layout):
        page.goto(f"{home}rounds/1/print/{layout}/")
        pdf = page.pdf(format=paper)
        return subprocess.run(
            ["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True, check=True
        ).stdout.decode()

    tables = printed("tables")
    assert list(map(int, re.findall(r"^\f? *(\d+) ", tables, re.MULTILINE))) == list(range(1, 31))
    assert re.search(r"Team 61 +Bye\s*\Z", tables)
    sheets = printed("slips").split("\f")[:-1]
    assert list(map(int, re.findall(r"Fight (\d+)", "".join(sheets)))) == list(range(1, 31))
    assert len(sheets) > 1
    for sheet in sheets:
        assert sheet.count("Fight ") == sheet.count("Draw") == sheet.count("Signature") / 2


@pytest.mark.parametrize(
    "device", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["desktop", "phone"]
)
def test_no_page_has_a_serious_accessibility_fault_or_overflows(open_page, owner, device):
    page, axe, faults = open_page("/", owner, **device), Axe(), []
    for name, url in showcase(owner).items():
        page.goto(url)
        violations = axe.run(page).response["violations"]
        faults += [
            (name, each["id"], each["nodes"][0]["html"])
            for each in violations
            if each["impact"] in ("serious", "critical")
        ]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((name, "overflow"))
    assert faults == []
