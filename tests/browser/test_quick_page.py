from playwright.sync_api import expect

from tests.browser.steps import button, table_order
from tournaments.models import Tournament

NAMES = "Ana\nBen\nCy\nDee\nEli\nFay"
ROUND_2 = ["Ana", "Ben", "Fay", "Dee", "Eli", "Cy"]


def seated(page):
    return page.locator(".entry .team bdi")


def test_the_six_player_example_by_clicks_survives_a_closed_tab(open_page):
    page = open_page("/")
    page.get_by_role("link", name="Pair a club night").click()
    page.get_by_label("Names").fill(NAMES)
    page.reload()
    expect(page.locator("#quick")).not_to_have_attribute("inert", "")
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
    expect(table_order(page)).to_have_text(["Ana", "Ben", "Fay", "Cy", "Dee", "Eli"])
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
