"""What stays as the user left it when part of a page is drawn again."""

from playwright.sync_api import expect

from tests.made_up_sheets import fought, semi_finals

BEFORE = """
<div id="part">
  <details id="more"><summary>More</summary></details>
  <input id="typed" value="old">
  <input id="untouched" value="old">
  <input id="ticked" type="checkbox" value="yes" title="old">
  <select id="chosen"><option>first</option><option>second</option></select>
  <div class="scroll-frame"><svg id="wide" width="5000" height="10"></svg></div>
  <p>old</p>
</div>
"""
AFTER = BEFORE.replace("old", "new").replace("<details", "<p>A notice</p><details")

REDRAW = """async (html) => {
  const script = document.querySelector("script[type=module]");
  const { redraw } = await import(new URL("redraw.js", script.src));
  const page = new DOMParser().parseFromString(html, "text/html");
  redraw(document.getElementById("part"), page.getElementById("part"));
}"""


def test_input_open_details_and_scrolling_survive_a_new_notice_above_them(open_page):
    page = open_page("/")
    page.locator("main").evaluate("(main, html) => { main.innerHTML = html }", BEFORE)
    page.locator("#more summary").click()
    page.locator("#ticked").check()
    page.locator("#chosen").select_option("second")
    page.locator("#typed").fill("mine")
    page.locator("#typed").blur()
    page.locator(".scroll-frame").evaluate("(frame) => { frame.scrollLeft = 300 }")

    page.evaluate(REDRAW, AFTER)

    expect(page.locator("#part p")).to_have_text(["A notice", "new"])
    expect(page.locator("#untouched")).to_have_value("new")
    expect(page.locator("#typed")).to_have_value("mine")
    expect(page.locator("#ticked")).to_be_checked()
    expect(page.locator("#chosen")).to_have_value("second")
    expect(page.locator("#more")).to_have_attribute("open", "")
    assert page.locator(".scroll-frame").evaluate("(frame) => frame.scrollLeft") == 300


def test_the_line_up_opens_by_itself_when_a_deciding_bout_is_due(open_page, store, owner):
    tournament = store(fought(semi_finals(), 1, [["time"]] * 4))
    page = open_page(f"{tournament.manage_url}rounds/cut-1/fights/1-4/sheet/", owner)
    line_up = page.locator("details[id^=lineup] select").first
    expect(line_up).to_be_hidden()
    page.locator("#time").click()
    expect(line_up).to_be_visible()
