from django.contrib.auth.hashers import make_password
from playwright.sync_api import expect

from tests.system.browser.steps import button, row, standings_order
from tournaments.models import Tournament

NAMES = "Ana\nBen\nCy\nDee\nEli\nFay"
ROUND_2 = ["Ana", "Ben", "Fay", "Dee", "Eli", "Cy"]


def seated(page):
    return page.locator(".result-row .team bdi")


def test_the_six_player_example_by_clicks_survives_a_closed_tab(open_page):
    page = open_page("/")
    page.get_by_role("link", name="Pair a club night").click()
    page.get_by_label("Names").fill(NAMES)
    page.reload()
    expect(page.locator("#as-read li")).to_have_count(6)
    button(page, "Pair the next round").click()
    expect(seated(page)).to_have_text(["Ana", "Dee", "Ben", "Eli", "Cy", "Fay"])
    page.get_by_role("radio", name="Ana").check()
    page.keyboard.press("1")

    context = page.context
    page.close()
    page = context.new_page()
    page.goto("/quick/")
    expect(page.locator("#missing")).to_have_text("1 result missing")
    page.get_by_role("radio", name="Fay").check()
    expect(standings_order(page)).to_have_text(["Ana", "Ben", "Fay", "Cy", "Dee", "Eli"])
    button(page, "Pair the next round").click()
    expect(seated(page)).to_have_text(ROUND_2)

    page.on("dialog", lambda question: question.accept())
    button(page, "Undo this round").click()
    expect(page.get_by_role("radio", name="Fay")).to_be_checked()
    with page.expect_download() as download:
        button(page, "Download").click()
    assert download.value.suggested_filename.endswith("tournament.json")
    page.get_by_role("link", name="Start over").click()
    expect(page.get_by_label("Names")).to_be_empty()
    assert not Tournament.objects.exists()


def test_the_six_player_example_by_pasting(open_page):
    page = open_page("/quick/")
    page.get_by_label("Names").fill(NAMES)
    page.get_by_text("Paste the results so far").click()
    page.get_by_label("Results so far").fill("Ana - Dee 1-0\nBen - Eli 1-0\nCy - Fay 0-1")
    button(page, "Pair the next round").click()
    expect(seated(page)).to_have_text(ROUND_2)


def started(open_page, user=None, rounds=""):
    page = open_page("/quick/", user)
    page.on("dialog", lambda question: question.accept())
    page.get_by_label("Names").fill(NAMES)
    page.get_by_label("Rounds").fill(rounds)
    button(page, "Pair the next round").press("Enter")
    expect(page.locator(".result-row")).to_have_count(3)
    return page


def type_keys(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def ticked(page):
    return page.locator(".result-row :checked").evaluate_all("radios => radios.map((radio) => radio.value)")


def hold_posts(page):
    page.route("**/quick/", lambda route: route.request.method == "POST" or route.continue_())


def fail_posts(page):
    page.route(
        "**/quick/", lambda route: route.abort() if route.request.method == "POST" else route.continue_()
    )


def stored_tournament(page):
    return page.evaluate("localStorage.getItem('quick pairing')")


def test_the_list_as_read_appears_while_typing(open_page):
    page = open_page("/quick/")
    page.get_by_label("Names").fill("Ben\nAna 1850")
    expect(page.locator("#as-read li")).to_have_text(["Ana Rating: 1850", "Ben"])
    expect(page.get_by_label("Names")).to_be_focused()


def test_keys_count_in_order_and_free_the_button_while_no_answer_comes(open_page):
    page = started(open_page)
    hold_posts(page)
    expect(button(page, "Pair the next round")).to_be_disabled()
    type_keys(page, "1 2 ArrowUp 2 0")
    expect(button(page, "Pair the next round")).to_be_enabled()
    type_keys(page, "Delete")
    expect(page.locator("#missing")).to_have_text("1 result missing")
    expect(button(page, "Pair the next round")).to_be_disabled()
    assert ticked(page) == ["a", "b", "clear"]


def test_a_reload_without_the_server_keeps_the_tournament_and_catches_up(open_page):
    page = started(open_page)
    fail_posts(page)
    type_keys(page, "1 1 2")
    button(page, "Pair the next round").click()
    expect(page.locator("#trouble")).to_contain_text("No connection")
    before = stored_tournament(page)

    page.reload()
    expect(page.get_by_text("This page keeps trying by itself")).to_be_visible()
    expect(page.get_by_label("Names")).to_be_hidden()
    assert stored_tournament(page) == before

    page.unroute("**/quick/")
    button(page, "Pair the next round").press("Enter")
    expect(seated(page)).to_have_text(ROUND_2)


def test_the_standings_catch_up_by_themselves(open_page):
    page = started(open_page)
    fail_posts(page)
    type_keys(page, "2")
    expect(page.locator("#trouble")).to_contain_text("Your results are safe here")
    page.unroute("**/quick/")
    expect(standings_order(page).first).to_have_text("Dee")


def test_double_taps_act_once(open_page, owner):
    page = started(open_page, owner)
    type_keys(page, "1 1 2")
    button(page, "Pair the next round").dblclick(delay=60)
    expect(seated(page)).to_have_text(ROUND_2)
    assert ticked(page) == []
    button(page, "Undo this round").dblclick(delay=60)
    expect(page.locator("#status")).to_have_text("Round 1 of 3")
    assert ticked(page) == ["a", "a", "b"]
    button(page, "Keep as a tournament").dblclick()
    page.wait_for_url("**/manage/**")
    assert Tournament.objects.count() == 1


def test_the_second_half_of_a_double_click_ticks_no_result(open_page):
    page = started(open_page)
    page.get_by_role("radio", name="Dee").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    assert ticked(page) == []
    page.get_by_role("radio", name="Dee").dblclick()
    assert ticked(page) == ["b"]


def test_a_second_tab_follows_the_first(open_page):
    first = started(open_page)
    second = first.context.new_page()
    second.goto("/quick/")
    expect(second.locator(".result-row")).to_have_count(3)
    first.get_by_role("radio", name="Ana").check()
    expect(second.get_by_role("radio", name="Ana")).to_be_checked()
    second.get_by_role("radio", name="Fay").check()
    expect(first.get_by_role("radio", name="Fay")).to_be_checked()
    assert ticked(first) == ["a", "b"]


def test_a_tab_that_slept_through_a_change_does_not_write_over_it(open_page):
    first = started(open_page)
    asleep = first.context.new_page()
    asleep.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    asleep.goto("/quick/")
    expect(asleep.locator(".result-row")).to_have_count(3)
    type_keys(first, "1 1 2")
    button(first, "Pair the next round").click()
    expect(seated(first)).to_have_text(ROUND_2)

    asleep.get_by_role("radio", name="Dee").click()
    expect(asleep.locator("#trouble")).to_contain_text("Another tab has changed the event")
    expect(seated(asleep)).to_have_text(ROUND_2)
    assert ticked(asleep) == ticked(first) == []


def test_signing_in_keeps_it_and_keeping_again_finds_the_same_tournament(open_page, owner):
    # The server runs with the real settings, which lack the tests' quick hasher.
    owner.password = make_password("a long pass phrase", hasher="pbkdf2_sha256")
    owner.save()
    page = started(open_page)
    type_keys(page, "2")
    button(page, "Sign in to keep it").click()
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill("a long pass phrase")
    button(page, "Sign in").click()
    page.wait_for_url("**/manage/**")
    expect(row(page, "Dee").locator(".team.b")).to_have_attribute("aria-pressed", "true")

    page.go_back()
    button(page, "Keep as a tournament").click()
    page.wait_for_url("**/manage/**")
    assert Tournament.objects.count() == 1


def test_a_download_goes_on_in_another_browser_and_a_closed_round_is_corrected(open_page):
    page = started(open_page, rounds="1")
    type_keys(page, "1 1 1")
    button(page, "Close round").click()
    expect(page.locator("#status")).to_have_text("Finished")
    with page.expect_download() as download:
        button(page, "Download").press("Enter")

    other = open_page("/quick/")
    other.get_by_text("Go on from a download").click()
    other.get_by_label("File").set_input_files(download.value.path())
    button(other, "Open a file").click()
    other.get_by_role("radio", name="Fay").check()
    expect(standings_order(other)).to_have_text(["Ana", "Ben", "Fay", "Cy", "Dee", "Eli"])
    other.reload()
    expect(other.get_by_role("radio", name="Fay")).to_be_checked()


def test_a_round_is_played_without_scripts(open_page):
    page = open_page("/quick/", java_script_enabled=False)
    page.get_by_label("Names").fill(NAMES)
    button(page, "Pair the next round").click()
    for name in ("Ana", "Ben", "Fay"):
        page.get_by_role("radio", name=name).check()
    button(page, "Save the results").click()
    button(page, "Pair the next round").click()
    expect(seated(page)).to_have_text(ROUND_2)


def test_a_slow_pairing_says_so_and_a_failed_one_asks_to_be_pressed_again(open_page):
    page = started(open_page)
    type_keys(page, "1 1 1")
    expect(standings_order(page)).to_have_text(["Ana", "Ben", "Cy", "Dee", "Eli", "Fay"])
    page.route("**/quick/", lambda route: None)
    with page.expect_request(lambda request: "next" in request.post_data.split()):
        button(page, "Pair the next round").click()
    expect(page.locator("#pairing")).to_be_visible()

    page.unroute_all()
    page.reload()
    expect(page.locator(".result-row")).to_have_count(3)
    page.context.set_offline(True)
    button(page, "Download").click()
    for _ in range(2):  # The page's own tries must not replace the message.
        page.wait_for_event("requestfailed")
    expect(page.locator("#trouble")).to_contain_text("press the button again")
