"""What is entered is stored in order and once, on a slow, failing or dead network."""

import time
from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect

from tests.made_up import A, B, closed, decided, enter, new_tournament, pairs, score, started, swiss
from tests.pages import stored
from tests.system.browser.bad_wifi import bad_wifi
from tests.system.browser.steps import PHONE, button, pause, row, settled, win
from tournaments.engine.actions import edits
from tournaments.engine.actions.sheets import make_call
from tournaments.models import Tournament
from tournaments.services import links
from tournaments.services.changes import change_tournament

KEYS = {"1": "a", "2": "b", "0": "draw"}


def results(tournament):
    return [fight.result for fight in stored(tournament).rounds[0].fights]


def calls(tournament):
    return [" ".join(bout.calls) for bout in stored(tournament).rounds[0].fights[0].bouts]


def cut_off(page):
    page.route("**/*", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    # A route takes effect a moment after it is set, and until then a result would still get through.
    while page.evaluate("fetch('/healthz', {method: 'POST'}).then(() => true, () => false)"):
        page.wait_for_timeout(20)


def test_keys_pressed_faster_than_they_are_saved_go_to_the_rows_that_were_meant(
    open_page, server, store, owner
):
    tournament = store(started(10))
    with bad_wifi(server, delays=(0.8, 0.8), losses=0) as wifi:
        page = open_page(wifi.url + tournament.manage_url, owner)
        for key in ("1", "2", "1", "ArrowUp", "2", "0", "1"):
            page.keyboard.press(key)
            page.wait_for_timeout(300)
        settled(page)
    assert results(tournament) == ["a", "b", "b", "draw", "a"]


@pytest.mark.parametrize("seed", range(3))
def test_a_round_typed_under_random_delays_and_drops_is_stored_as_meant(
    open_page, server, store, owner, seed
):
    tournament, dice, meant = store(started(20)), Random(seed), []
    with bad_wifi(server, seed) as wifi:
        page = open_page(wifi.url + tournament.manage_url, owner)
        for table in range(10):
            keys = [dice.choice("120")]
            if table < 9 and dice.random() < 0.4:
                keys += ["ArrowUp", *["Delete"] * dice.randrange(2), dice.choice("120")]
            for key in keys:
                page.keyboard.press(key)
                page.wait_for_timeout(dice.randrange(150))
            meant.append(KEYS[keys[-1]])
        button(page, "Close round").click()
        expect(page.locator("h1")).to_have_text("Round 2", timeout=60_000)
    assert (results(tournament), wifi.lost > 0) == (meant, True)


def test_waiting_results_are_counted_and_outlast_a_reload(open_page, store, owner):
    tournament = store(started(6))
    page = open_page(tournament.manage_url, owner)
    cut_off(page)
    page.keyboard.type("21")
    expect(page.locator("#outbox")).to_contain_text("Waiting to be saved: 2No connection")
    page.reload()
    expect(page.locator("#outbox")).to_contain_text("Waiting to be saved: 2")
    expect(row(page, "A").locator(".team.b")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("0")
    assert results(tournament) == [None] * 3

    context = page.context
    page.close()
    later = context.new_page()
    later.goto(f"{tournament.manage_url}teams/")
    settled(later)
    assert results(tournament) == ["b", "a", "draw"]


def test_a_result_that_arrives_after_its_round_has_closed_is_not_lost_in_silence(open_page, store, owner):
    tournament = store(started(4))
    page = open_page(tournament.manage_url, owner)
    cut_off(page)
    page.keyboard.press("2")
    change_tournament(tournament, "Kim", closed)
    page.unroute("**/*")
    expect(page.locator("#outbox")).to_contain_text("Not saved: A – B · Win: BRound 1 is closed")
    button(page, "Leave it as it is").click()
    settled(page)
    assert results(tournament) == ["a", "a"]


def test_closing_while_a_score_is_being_saved_closes_after_it(open_page, server, store, owner):
    tournament = store(decided(started(4)))
    with bad_wifi(server, delays=(0.8, 0.8), losses=0) as wifi:
        page = open_page(wifi.url + tournament.manage_url, owner)
        page.get_by_label("Score: A").fill("2")
        page.get_by_label("Score: B").fill("1")
        button(page, "Close round").click()
        expect(page.locator("h1")).to_have_text("Round 2")
    assert stored(tournament).rounds[0].fights[0].score == (2, 1)


def test_emptying_both_boxes_takes_the_score_away(open_page, store, owner):
    tournament = store(enter(started(4), A, B, "a", score=score(2, 1)))
    page = open_page(tournament.manage_url, owner)
    for name in "AB":
        page.get_by_label(f"Score: {name}").fill("")
    win(page, "C")
    fight = stored(tournament).rounds[0].fights[0]
    assert (fight.result, fight.score) == ("a", None)


def test_a_report_made_offline_arrives_later(open_page, store):
    tournament = store(started(4))
    links.create_personal_links(tournament, "owner")
    phone = open_page(tournament.links.get(team=A).get_absolute_url(), **PHONE)
    phone.context.set_offline(True)
    phone.locator(".team.a").tap()
    expect(phone.locator("#outbox")).to_contain_text("No connection")
    phone.context.set_offline(False)
    expect(phone.get_by_text("A reported: A won.")).to_be_visible()


@pytest.fixture
def sheet(open_page, store, owner):
    tournament = store(started(4, team_size=3))
    return tournament, open_page(f"{tournament.manage_url}rounds/1/fights/1-2/sheet/", owner)


def test_a_double_tap_on_a_sheet_is_one_call_and_a_later_tap_another(sheet):
    tournament, page = sheet
    for call in ("a-men", "time", "b-do", "b-do"):
        pause(page)
        page.locator(f"#{call}").dblclick(delay=40)
        settled(page)
        if call == "time":
            expect(page.locator(".current-bout")).to_have_text("Chūken")
    assert calls(tournament) == ["a:men time", "b:do b:do", ""]


def test_one_call_is_corrected_and_the_later_ones_stand(sheet):
    tournament, page = sheet
    for position, call in ((0, "a:men"), (0, "time"), (1, "b:do")):
        action = partial(make_call, key=swiss(1), pair=(A, B), position=position, call=call, seen=None)
        change_tournament(tournament, "Kim", action)
    expect(page.locator(".call")).to_have_count(3)
    page.get_by_text("Correct a call").click()
    page.get_by_label("Senpō, 1").select_option("White: Kote")
    button(page.locator(".call").first, "Correct").click()
    expect(page.locator("#paper .marks abbr")).to_have_text(["K", "D"])
    assert calls(tournament) == ["b:kote time", "b:do", ""]


def test_calls_tapped_offline_past_the_end_of_a_bout_are_asked_about(sheet):
    tournament, page = sheet
    cut_off(page)
    for call in ("a-men", "a-kote", "b-do", "time"):
        page.locator(f"#{call}").click()
    page.unroute("**/*")
    button(page, "Enter it for: Chūken").click()
    settled(page)
    assert calls(tournament) == ["a:men a:kote", "b:do time", ""]


def tap_offline(page, *controls):
    cut_off(page)
    for control in controls:
        pause(page)
        page.locator(f"#{control}").click()
    page.unroute("**/*")


@pytest.mark.parametrize(
    ("taps", "meant"),
    [
        (["b-men", "undo", "time"], ["a:men time", "time", ""]),
        (["b-men", "b-do", "undo", "undo", "a-do"], ["a:men time", "a:do", ""]),
        (["a-men", "a-do", "b-kote", "undo"], ["a:men time", "a:men a:do", ""]),
        (["undo", "undo"], ["", "", ""]),
    ],
)
def test_undo_takes_back_the_last_call_however_far_the_page_lags(sheet, taps, meant):
    tournament, page = sheet
    tap_offline(page, "a-men", "time")
    expect(page.locator(".current-bout")).to_have_text("Chūken")
    tap_offline(page, *taps)
    settled(page)
    assert calls(tournament) == meant


def test_a_call_after_an_undo_that_reopened_a_bout_is_asked_about(sheet):
    tournament, page = sheet
    tap_offline(page, "a-men", "a-men")
    expect(page.locator(".current-bout")).to_have_text("Chūken")
    tap_offline(page, "undo", "b-men")
    button(page, "Enter it for: Senpō").click()
    settled(page)
    assert calls(tournament) == ["a:men b:men", "", ""]


def test_a_second_correction_from_the_same_list_does_not_hit_another_call(sheet):
    tournament, page = sheet
    tap_offline(page, "a-men", "b-do", "b-men")
    expect(page.locator(".call")).to_have_count(3)
    page.get_by_text("Correct a call").click()
    cut_off(page)
    for index, replacement in enumerate(("Remove this call", "White: Kote")):
        page.get_by_label(f"Senpō, {index + 1}").select_option(replacement)
        button(page.locator(".call").nth(index), "Correct").click()
    page.unroute("**/*")
    expect(page.locator("#outbox")).to_contain_text("The calls of this bout have changed")
    assert calls(tournament)[0] == "b:do b:men"


def test_a_result_that_waited_while_the_sides_were_flipped_is_offered_for_the_same_winner(
    open_page, store, owner
):
    tournament = store(started(4))
    page = open_page(tournament.manage_url, owner)
    cut_off(page)
    page.keyboard.press("1")
    change_tournament(tournament, "Kim", lambda state: edits.swap_teams(state, swiss(1), A, B))
    page.unroute("**/*")
    button(page, "Replace it with: A won").click()
    settled(page)
    assert stored(tournament).rounds[0].fights[0].winner == A


def test_the_last_score_and_one_tap_close_the_round(open_page, store, owner):
    tournament = store(enter(started(4), A, B, "a"))
    page = open_page(tournament.manage_url, owner)
    page.get_by_label("Score: C").fill("0")
    page.get_by_label("Score: D").fill("2")
    button(page, "Close round").click()
    expect(page.locator("h1")).to_have_text("Round 2")
    assert results(tournament) == ["a", "b"]


def test_a_slow_double_click_flips_the_sides_once(open_page, store, owner):
    tournament = store(started(4))
    page = open_page(f"{tournament.manage_url}rounds/1/edit/", owner)
    flip, device = button(page, "Flip sides").first, page.context.new_cdp_session(page)
    flip.click()
    expect(page.locator(".picker [data-pick]").first).to_have_text("B")
    pause(page)
    box, started_at = flip.bounding_box(), time.time()

    def click(delay):
        """With the time that the mouse gives it, however long a busy machine takes over the page in between."""
        for kind in ("mousePressed", "mouseReleased"):
            where = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1}
            device.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": started_at + delay, **where})

    click(0)
    expect(page.locator(".picker [data-pick]").first).to_have_text("A")
    page.wait_for_load_state()
    click(0.3)
    pause(page)
    assert pairs(stored(tournament))[0] == (A, B)


def test_a_double_click_creates_one_tournament(open_page, server, owner):
    with bad_wifi(server, delays=(0.9, 0.9), losses=0) as wifi:
        page = open_page(f"{wifi.url}/new/", owner)
        page.get_by_label("Name", exact=True).fill("Cup")
        button(page, "Create the tournament").hover()
        # Further apart than a double tap, so that both reach the server.
        page.evaluate("""() => {
            const button = document.querySelector("main .primary");
            button.click();
            setTimeout(() => button.click(), 600);
        }""")
        expect(page.locator("#masthead")).to_contain_text("Cup")
    assert Tournament.objects.count() == 1


def test_a_page_left_open_asks_before_it_replaces_the_pairing(open_page, store, owner):
    tournament = store(started(4))
    page = open_page(f"{tournament.manage_url}rounds/1/edit/", owner)
    change_tournament(tournament, "Kim", lambda state: edits.swap_teams(state, swiss(1), 2, 3))
    button(page, "Replace the pairing").click()
    expect(page.locator("h1")).to_have_text("Your page was out of date")
    assert pairs(stored(tournament)) == [(1, 3), (2, 4)]


def test_check_in_keeps_the_last_of_several_taps(open_page, store, owner):
    tournament = store(new_tournament(3))
    page = open_page(f"{tournament.manage_url}check-in/", owner)
    cut_off(page)
    for name in "ABAC":
        button(page, name).click()
    page.unroute("**/*")
    expect(page.locator("#count")).to_have_text("2 of 3 checked in")
    settled(page)
    assert [team.checked_in for team in stored(tournament).teams] == [False, True, True]
