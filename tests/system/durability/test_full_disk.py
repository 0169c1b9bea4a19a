"""On a small tmpfs, which only root can mount."""

import os
import sqlite3
import subprocess
import tempfile
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.releases.kept import FIRST, unpack_database
from tests.system.durability.scorer import Scorer
from tests.system.hosting.installation import (
    Installation,
    api_token,
    bearer,
    linux_only,
    new_database,
    refusal,
    set_up,
    submit,
    unavailable,
)
from tests.system.hosting.postgres import hand_over

pytestmark = linux_only


@pytest.fixture
def disk():
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", folder]).returncode:
            unavailable("A tmpfs cannot be mounted.")
        yield Path(folder)
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk, leaving=0):
    ballast = disk / "ballast"
    with suppress(OSError):
        ballast.write_bytes(bytes(32 * 2**20))
    os.truncate(ballast, ballast.stat().st_size - leaving)
    yield
    ballast.unlink()


@pytest.fixture
def on_the_disk(disk, request, tmp_path):
    if not os.environ.get("DATABASE_URL"):
        yield Installation(disk / "data")
        return
    postgres = request.getfixturevalue("postgres")
    (tables := disk / "tables").mkdir()
    hand_over(tables)
    with psycopg.connect(postgres.url, autocommit=True) as server:
        server.execute(f"CREATE TABLESPACE small LOCATION '{tables}'")
        with new_database(postgres.url, "TABLESPACE small") as url:
            yield Installation(tmp_path, url)
        server.execute("DROP TABLESPACE small")


def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(on_the_disk, disk):
    scorer = Scorer(0)
    with on_the_disk.serve() as server, server.client() as client:
        set_up(server, client)
        client.headers.update(bearer(api_token(client)))
        scorer.step(client)
        with filled(disk):
            with pytest.raises(httpx.HTTPStatusError) as failure:
                for _ in range(200):
                    scorer.step(client)
            names = "\n".join(f"Newcomer {number}x" for number in range(500))
            page = submit(client, "/new/", name="Open", preset="kendo", names=names)
            for answer in (failure.value.response, page):
                assert (answer.status_code, "disk is full" in answer.text) == (503, True)
            assert client.get(f"/t/{scorer.slugs[0]}/").status_code == 200
            scorer.check(client)
        scorer.step(client)
    with on_the_disk.serve() as server, server.client() as client:
        scorer.check(client)


def test_with_no_room_for_the_copy_nothing_is_migrated(disk):
    installation = Installation(disk / "data")
    unpack_database(FIRST, installation)
    installation.run("manage", "migrate", "sessions", "zero")
    files = set(installation.folder.iterdir())
    with filled(disk, leaving=100_000):
        assert "disk is full" in refusal(installation.attempt("demo"))
    assert set(installation.folder.iterdir()) == files
    with closing(sqlite3.connect(installation.database_file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("SELECT * FROM django_migrations WHERE app = 'sessions'").fetchall() == []


def test_a_backup_that_does_not_fit_leaves_the_last_one_whole(embedded, disk):
    unpack_database(FIRST, embedded)
    backup = disk / "backup.zip"
    backup.write_bytes(b"the last backup")
    with filled(disk):
        assert "No space left" in refusal(embedded.attempt("backup", backup))
    assert (list(disk.iterdir()), backup.read_bytes()) == ([backup], b"the last backup")
