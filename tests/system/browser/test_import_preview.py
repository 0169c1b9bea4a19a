from playwright.sync_api import expect

from tests.formats.encoded_lists import TWO_YEARS
from tests.made_up import new_tournament
from tests.pages import stored
from tests.system.browser.steps import PHONE, button, standings_order

LIST = "Name;Club;Rating\nŁukasz Wałęsa;Łódź;about 1500\nLukasz Walesa;Łódź;1500\n;Brno;1300\nJiří;Brno;1200"


def upload(page, content):
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "list.csv", "mimeType": "text/csv", "buffer": content}
    )
    button(page, "Preview").click()


def test_a_misread_list_is_put_right_in_the_preview(open_page, store, owner):
    tournament = store(new_tournament(0))
    page = open_page(f"{tournament.manage_url}teams/import/", owner, **PHONE)
    upload(page, LIST.encode("cp1250"))
    page.get_by_text("Choose another encoding").click()
    page.get_by_label("Central European").check()
    expect(standings_order(page)).to_have_text(["Lukasz Walesa", "Jiří"])
    page.get_by_role("group", name="Line 2").get_by_label("Rating").fill("1510")
    page.get_by_role("group", name="Line 4").get_by_label("Leave this row out").check()
    expect(page.locator("#counts")).to_contain_text("To be answered: 1.")
    button(page, "Add the new ones").click()
    expect(page.get_by_text("These lines need an answer first: 3.")).to_be_in_viewport()
    page.get_by_label("They are the same").check()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    button(page, "Add the new ones").click()
    expect(page.get_by_text("Added: 2.")).to_be_visible()
    assert [team[1:4] for team in stored(tournament).teams] == [
        ("Łukasz Wałęsa", "Łódź", 1510),
        ("Jiří", "Brno", 1200),
    ]


def test_another_sheet_is_opened_without_javascript(open_page, owner):
    page = open_page("/open/", owner, java_script_enabled=False)
    upload(page, TWO_YEARS)
    page.get_by_label("Sheet of the workbook").select_option("2026")
    button(page, "Preview").first.click()
    button(page, "Store the tournament").click()
    expect(standings_order(page)).to_have_text(["Cy", "Dee"])
