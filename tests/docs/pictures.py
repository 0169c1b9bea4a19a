"""Takes the manual's pictures, from a server with a data folder of its own. `scripts/pictures` runs it.

Everything is found by role and label, so a picture fails when a label that the guide names has changed.
"""

import base64
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.server import Server

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
NAMES = "Ana 1850\nBen 1790\nCy 1720\nDee 1655\nEli 1580\nFay"
USERNAME = "maria"
PASSWORD = "only for the pictures"

LAPTOP_AND_PHONE = """
<body style="margin: 0; padding: 20px; display: flex; gap: 24px; align-items: center; background: #dfe1ee">
  <img src="data:image/png;base64,{laptop}">
  <img src="data:image/png;base64,{phone}" style="border: 12px solid #1b1c2b; border-radius: 24px">
</body>
"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


def save(page, name):
    page.mouse.move(0, 0)
    page.screenshot(path=PICTURES / f"{name}.png", animations="disabled")


def press(page, label):
    page.wait_for_timeout(600)  # Any sooner, it could be taken for the second half of a double tap.
    page.get_by_role("button", name=label).first.click()


def follow(page, label):
    page.get_by_role("link", name=label, exact=True).first.click()
    page.wait_for_load_state()


def create_account(page, server):
    page.goto(re.search(r"/setup/\S+", server.output).group())
    page.get_by_label("Username").fill(USERNAME)
    for box in page.get_by_label("Password").all():
        box.fill(PASSWORD)
    press(page, "Create the account")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()


def store_demo(environment):
    """The addresses of its organiser's page and of its public page."""
    command = [sys.executable, "-m", "swissapp", "demo"]
    printed = subprocess.check_output(command, env=os.environ | environment, encoding="utf-8")
    *_, manage, public = printed.split()
    return manage, public


def overview(page, manage, public):
    resize(page, 1200, 760)
    page.goto(manage)
    laptop = page.screenshot()

    resize(page, 390, 700)
    page.goto(public)
    follow(page, "Osaka B")
    expect(page.get_by_role("heading", name="Osaka B")).to_be_visible()
    phone = page.screenshot()

    both = page.context.new_page()
    resize(both, 1678, 800)
    both.set_content(
        LAPTOP_AND_PHONE.format(
            laptop=base64.b64encode(laptop).decode(),
            phone=base64.b64encode(phone).decode(),
        )
    )
    save(both, "overview")
    both.close()


def new_tournament(page):
    resize(page, 760, 980)
    page.goto("/")
    follow(page, "New tournament")
    page.get_by_label(re.compile(r"^Name\b")).fill("Winter Open")
    page.get_by_label("Club chess, darts, board games").check()
    page.get_by_label("Names").fill(NAMES)
    expect(page.get_by_text("6 entries need 3 rounds")).to_be_visible()
    save(page, "new-tournament")


def first_round(page):
    """Goes on from the form that `new_tournament` has filled in."""
    resize(page, 1100, 660)
    press(page, "Create the tournament")
    press(page, "Pair round 1")
    press(page, "Ana")
    expect(page.get_by_text("2 results missing")).to_be_visible()
    save(page, "round")


def score_sheet(page, manage):
    resize(page, 820, 965)
    page.goto(manage)
    page.get_by_role("link", name="Sheet", exact=True).last.click()
    press(page, "Kote")
    expect(page.get_by_role("button", name="Time: the leader wins")).to_be_visible()
    save(page, "score-sheet")


def tie_break(page, public):
    resize(page, 1000, 600)
    page.goto(public)
    row = page.get_by_role("row").filter(has_text="Köln B")
    row.get_by_role("cell").get_by_role("link").first.click()
    expect(page.get_by_role("dialog").get_by_text("Their points").first).to_be_visible()
    save(page, "tie-break")


def quick_pairing(page):
    resize(page, 1100, 585)
    page.goto("/quick/")
    page.get_by_label("Names", exact=True).fill(NAMES)
    press(page, "Pair the next round")
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    save(page, "quick")


def take_pictures(browser, server, environment):
    page = browser.new_context(base_url=server.url, locale="en-GB", color_scheme="light").new_page()
    expect.set_options(timeout=30_000)
    create_account(page, server)
    manage, public = store_demo(environment)
    overview(page, manage, public)
    new_tournament(page)
    first_round(page)
    score_sheet(page, manage)
    tie_break(page, public)
    quick_pairing(page)


def main():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if chromium is None:
        sys.exit("There is no Chromium on PATH.")
    # Whatever installation the shell is set up for must stay untouched.
    for name in list(os.environ):
        if name.startswith(("SWISSAPP_", "DJANGO_", "DATABASE_URL")):
            del os.environ[name]

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        environment = {"SWISSAPP_DATA_DIR": folder}
        with Server(environment) as server, playwright.chromium.launch(executable_path=chromium) as browser:
            take_pictures(browser, server, environment)


if __name__ == "__main__":
    main()
