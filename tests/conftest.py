import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.utils import translation

from tests.factories import TournamentFactory, UserFactory
from tests.server import Server
from tests.system.hosting.installation import unavailable

TESTS = Path(__file__).parent

# What `--quick` leaves out. To add one test, mark it with `@pytest.mark.slow`.
SLOW_FOLDERS = ("admin", "cli", "live", "releases", "system", "views/plumbing", "views/quick")
SLOW_FIXTURES = {"chromium", "server", "transactional_db"}
# Looked for in the name of a test and of its file.
SLOW_NAMES = re.compile(
    r"""
    conformity | gacrux | reference | other_programs  # comparisons with other implementations
    | best_candidate | every_best_matching | mangled | state_machine  # exhaustive and random searches
    | every_form | permissions | safe_defaults | translations  # walks through the whole site
    | _large | huge | hundreds | thousand  # work on a large scale
    | deadline | imports | workbook | workers  # these start processes
    """,
    re.VERBOSE,
)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow tests")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("quick") and collection_path in [TESTS / folder for folder in SLOW_FOLDERS]:
        return True
    return None


def _is_slow(test):
    if test.get_closest_marker("slow") or test.get_closest_marker("hypothesis"):
        return True
    if SLOW_FIXTURES.intersection(test.fixturenames):
        return True
    return bool(SLOW_NAMES.search(f"{test.path.name} {test.originalname}"))


@pytest.hookimpl(trylast=True)  # after -k has chosen, and Hypothesis has marked its tests
def pytest_collection_modifyitems(config, items):
    if not config.getoption("quick"):
        return
    quick, slow = [], []
    seen = set()
    for test in items:
        function = (test.path, test.originalname)
        # Of a parametrised test that needs the database, the first case will do.
        is_further_case = "db" in test.fixturenames and function in seen
        seen.add(function)
        if is_further_case or _is_slow(test):
            slow.append(test)
        else:
            quick.append(test)
    config.hook.pytest_deselected(items=slow)
    items[:] = quick


@pytest.fixture(autouse=True)
def _fresh_process_state():
    cache.clear()
    translation.activate("en")


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_xdist_suffix):
    """Each worker has a data folder of its own, so a SQLite file keeps the name that the server looks for."""
    database = settings.DATABASES["default"]
    if "sqlite" in database["ENGINE"]:
        database["TEST"]["NAME"] = str(database["NAME"])


@pytest.fixture
def owner(db):
    return UserFactory(username="owner")


@pytest.fixture
def store(owner):
    """Stores a state as the owner's tournament."""
    return lambda state, **more: TournamentFactory(state=state, owner=owner, **more)


@pytest.fixture
def organiser(client, owner):
    client.force_login(owner)
    return client


@pytest.fixture(scope="session")
def server_environment(django_db_setup):
    """What makes another process use the test database."""
    url = os.environ.get("DATABASE_URL")
    if url:
        url = urlsplit(url)._replace(path="/" + connection.settings_dict["NAME"]).geturl()
    return {"DATABASE_URL": url}


@pytest.fixture(scope="session")
def _running_server(server_environment):
    with Server(server_environment) as server:
        yield server


@pytest.fixture
def server(_running_server, transactional_db):
    logged = len(_running_server.output)
    yield _running_server
    assert _running_server.output[logged:] == ""


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if path is None:
        unavailable("There is no Chromium on PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield browser
        browser.close()
