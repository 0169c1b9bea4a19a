"""Nothing that is tapped or typed goes missing, whatever the network does."""

import pytest
from playwright.sync_api import expect

from tests.made_up import A, B, enter, started
from tests.pages import stored
from tests.system.browser.steps import button, row, settled, win
from tournaments.engine.tournament import Bout
from tournaments.services.changes import change_tournament


@pytest.fixture
def tournament(store):
    return store(started(4, team_size=2))


@pytest.fixture
def page(open_page, tournament, owner):
    return open_page(tournament.manage_url, owner)


def first_fight(tournament):
    return stored(tournament).rounds[0].fights[0]


def hold_first_post(page):
    """Gives a function that lets it through."""
    held = []
    page.route(
        "**/fights/**",
        lambda route: (
            held.append(route) if route.request.method == "POST" and not held else route.continue_()
        ),
    )
    return lambda fail=False: held[0].abort() if fail else held[0].continue_()


def test_a_score_is_typed_with_tab_and_enter(page, tournament):
    row(page, "A").locator("[name=score_a]").focus()
    for key in ("0", "Tab", "2", "Enter"):
        page.keyboard.press(key)
    expect(row(page, "A")).to_contain_class("done")
    expect(row(page, "C").locator("[name=score_a]")).to_be_focused()
    assert first_fight(tournament)[3:6] == ("b", False, (0, 2))


def test_a_score_typed_after_choosing_the_winner_is_saved_on_leaving_the_row(page, tournament):
    win(page, "A")
    page.get_by_label("Score: A").fill("3")
    page.get_by_label("Score: B").fill("1")
    win(page, "C")
    expect(page.locator("[name=score_a][value='3']")).to_have_count(1)
    assert first_fight(tournament).score == (3, 1)


def test_half_a_score_holds_up_closing_the_round(page, tournament):
    win(page, "A")
    win(page, "C")
    page.get_by_label("Score: A").fill("3")
    button(page, "Close round").click()
    expect(page.locator("#trouble")).to_contain_text("not saved yet")
    assert len(stored(tournament).rounds) == 1


def test_a_key_meant_for_an_empty_row_does_not_overwrite_what_has_just_arrived(page, tournament):
    expect(row(page, "A")).to_be_focused()
    change_tournament(tournament, "scorer", lambda state: enter(state, A, B, "b"))
    expect(row(page, "A")).to_contain_class("done")
    page.keyboard.press("1")
    expect(button(page, "Replace it with: A won")).to_be_visible()
    expect(page.locator("#outbox")).to_contain_text("Not saved: A – B")
    assert first_fight(tournament).result == "b"


def test_a_second_thought_during_a_slow_save_is_what_counts(page, tournament):
    release = hold_first_post(page)
    for side in "ab":
        row(page, "A").locator(f".team.{side}").click()
    release()
    expect(row(page, "A").locator(".team.b")).to_have_attribute("aria-pressed", "true")
    settled(page)
    assert first_fight(tournament).result == "b"


@pytest.mark.parametrize("network", ["slow", "down"])
def test_taps_on_a_sheet_all_count_in_order(page, tournament, network):
    row(page, "A").get_by_role("link", name="Sheet").click()
    page.wait_for_load_state()
    release = hold_first_post(page)
    page.locator("#a-men").click()
    page.locator("#time").click()
    expect(page.locator("#outbox")).to_contain_text("Waiting to be saved: 2Red: Men · Time")
    release(fail=network == "down")
    expect(page.locator(".current-bout")).to_have_text("Taishō")
    assert first_fight(tournament).bouts[0].calls == ("a:men", "time")


def test_a_line_up_being_chosen_outlasts_a_tap(page, tournament):
    row(page, "A").get_by_role("link", name="Sheet").click()
    page.wait_for_load_state()
    page.get_by_text("Line-up", exact=True).click()
    page.get_by_label("Senpō, A").select_option("A")
    page.locator("#a-men").click()
    expect(page.locator("#paper .marks abbr")).to_have_text(["M"])
    button(page, "Save the line-up").click()
    expect(page.locator("#paper td.a").first).to_have_text("A")
    assert first_fight(tournament).bouts[0] == Bout("A", "", ("a:men",))


def test_going_back_to_the_first_thought_during_a_slow_save_counts_too(page, tournament):
    release = hold_first_post(page)
    for side in "aba":
        row(page, "A").locator(f".team.{side}").click()
    release()
    win(page, "C")
    expect(page.locator("#missing")).to_contain_text("All results are in")
    assert first_fight(tournament).result == "a"


def test_a_tap_that_was_waiting_does_not_overwrite_a_later_one(page, tournament):
    release = hold_first_post(page)
    for side in "ab":
        row(page, "A").locator(f".team.{side}").click()
    release(fail=True)
    button(row(page, "A"), "Draw").click()
    expect(row(page, "A")).to_contain_class("done")
    win(page, "C")
    assert first_fight(tournament).result == "draw"


def test_a_score_typed_during_a_slow_save_is_saved_after_it(page, tournament):
    release = hold_first_post(page)
    row(page, "A").locator(".team.a").click()
    page.get_by_label("Score: A").fill("2")
    page.get_by_label("Score: B").fill("1")
    row(page, "C").focus()
    release()
    expect(page.locator("[name=score_a][value='2']")).to_have_count(1)
    assert first_fight(tournament).score == (2, 1)


def test_enter_does_not_turn_a_chosen_winner_round(page, tournament):
    win(page, "A")
    page.get_by_label("Score: A").fill("0")
    page.get_by_label("Score: B").fill("2")
    page.keyboard.press("Enter")
    expect(row(page, "A")).to_contain_text("contradicts")
    assert first_fight(tournament).result == "a"


def test_a_row_that_was_filled_in_elsewhere_can_be_added_to_after_leaving_it(page, tournament):
    change_tournament(tournament, "scorer", lambda state: enter(state, A, B, "a"))
    expect(row(page, "A")).to_contain_class("done")
    win(page, "C")
    page.get_by_label("Score: A").fill("2")
    page.get_by_label("Score: B").fill("1")
    page.locator("#close").dispatch_event("click")
    expect(page.locator("h1")).to_have_text("Round 2")
    assert first_fight(tournament).score == (2, 1)
