"""What stays as the user left it when part of a page is drawn again."""

from playwright.sync_api import expect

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
