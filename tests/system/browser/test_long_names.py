from dataclasses import replace

from tests.system.browser.steps import PHONE
from tournaments.engine.actions.progress import pair_round
from tournaments.engine.actions.results import record_result
from tournaments.engine.results import FightResult
from tournaments.engine.rules import PRESETS
from tournaments.engine.tournament import RoundKey, Team, TournamentState

MEMBERS = ("Anna Oberhauser", "Jan Schneider", "Kenji Watanabe", "Maria Fernandez", "Tom Richardson")


def after_one_fight():
    teams = [Team(n, f"Kendo-Dojo Frankfurt am Main Team {n}", members=MEMBERS) for n in range(1, 7)]
    rules = replace(PRESETS["kendo"], team_size=5, drafts=False)
    key = RoundKey("rounds", 1)
    state = pair_round(TournamentState("Cup", rules, tuple(teams)), key)
    fight = state.rounds[0].fights[0]
    return record_result(state, key, (fight.a, fight.b), FightResult("a"))


def test_the_scoreboard_shows_long_names_whole(open_page, store):
    page = open_page(f"{store(after_one_fight()).get_absolute_url()}scoreboard/")
    cut = page.locator(".queue bdi").evaluate_all("all => all.map((it) => it.scrollWidth > it.clientWidth)")
    assert cut == [False] * 4
    sheet = page.locator(".sheet").bounding_box()
    assert sheet["y"] + sheet["height"] <= page.locator(".queue").bounding_box()["y"]


def test_a_score_sheet_on_a_phone_gives_most_of_its_width_to_the_names(open_page, store):
    state = after_one_fight()
    fight = state.rounds[0].fights[1]
    page = open_page(f"{store(state).get_absolute_url()}rounds/1/fights/{fight.a}-{fight.b}/", **PHONE)
    name = page.locator(".sheet tbody td.a").first.bounding_box()
    assert 2 * name["width"] > page.locator(".sheet").bounding_box()["width"] / 2
