"""Fixtures for the hosting, durability and release tests."""

import os

import pytest

from tests.system.hosting.installation import Installation, bearer, new_database
from tests.system.hosting.postgres import Postgres
from tournaments.services.links import create_api_token


@pytest.fixture
def installation(tmp_path):
    """An empty one, on the kind of database that the suite runs on."""
    with new_database(os.environ.get("DATABASE_URL")) as url:
        yield Installation(tmp_path / "data", url)


@pytest.fixture
def embedded(tmp_path):
    return Installation(tmp_path / "embedded")


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def on_postgres(postgres, tmp_path):
    with new_database(postgres.url) as url:
        yield Installation(tmp_path / "beside-postgres", url)


@pytest.fixture
def as_owner(transactional_db, owner):
    """Headers for the API of a server on the suite's own database."""
    return bearer(create_api_token(owner, "test"))
