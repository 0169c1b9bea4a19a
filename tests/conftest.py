import os
import shutil
from urllib.parse import urlsplit

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.utils import translation

from tests.factories import TournamentFactory, UserFactory
from tests.server import Server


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
    """Stores an event as the owner's tournament."""
    return lambda state, **more: TournamentFactory(state=state, owner=owner, **more)


@pytest.fixture
def organiser(client, owner):
    client.force_login(owner)
    return client


@pytest.fixture(scope="session")
def server_environment(django_db_setup):
    """What makes another process use the test database."""
    url = os.environ.get("DATABASE_URL")
    return {
        "DATABASE_URL": url and urlsplit(url)._replace(path="/" + connection.settings_dict["NAME"]).geturl()
    }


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
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no Chromium on PATH.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield browser
        browser.close()
