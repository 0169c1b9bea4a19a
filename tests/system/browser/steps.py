"""What an organiser does on the pages."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def create(page, names, kind=None, **options):
    page.goto("/new/")
    page.get_by_label("Name", exact=True).fill("Spring Cup")
    if kind:
        page.get_by_label(kind).check()
    page.get_by_label("Names").fill("\n".join(names))
    page.get_by_text("Rounds, points and tie-breaks").click()
    for name, value in options.items():
        page.locator(f"[name={name}]").fill(str(value))
    button(page, "Create the tournament").click()


def row(page, name):
    return page.locator(".result-row").filter(has=page.get_by_text(name, exact=True))


def win(page, name):
    choice = page.locator(".result-row .team").filter(has=page.get_by_text(name, exact=True))
    choice.click()
    expect(choice).to_have_attribute("aria-pressed", "true")
    settled(page)


def settled(page):
    """Waits until the outbox is empty."""
    expect(page.locator("#outbox")).to_have_attribute("hidden", "")


def pause(page):
    """Long enough for the next tap to count as a new one."""
    page.wait_for_timeout(550)


def press_for_all(page, key="1"):
    for _ in range(page.locator(".result-row:not(.done)").count()):
        page.keyboard.press(key)


def close_round(page, following):
    pause(page)
    button(page, "Close round").click()
    expect(page.locator("#masthead .tag")).to_have_text(following)
    page.wait_for_load_state()


def standings_order(page):
    return page.locator(".standings tbody .name :is(a, bdi)")
