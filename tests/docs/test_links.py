import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
PICTURE_BUDGET_BYTES = 600_000


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def links(page):
    """Each link or picture within the repository, as its file and its anchor."""
    for address in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        if "://" not in address:
            path, _, anchor = address.partition("#")
            target = (page.parent / path).resolve() if path else page
            yield target, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_picture_resolves(page):
    for target, anchor in links(page):
        assert target.exists()
        if anchor:
            assert anchor in anchors(target), target


def test_every_file_of_the_manual_is_linked_to():
    linked = {target for page in PAGES for target, _ in links(page)}
    files = {path for path in ROOT.glob("docs/**/[!.]*") if path.is_file()}
    assert files - linked == set()


def test_the_pictures_stay_small():
    assert sum(picture.stat().st_size for picture in ROOT.glob("docs/pictures/*")) < PICTURE_BUDGET_BYTES
