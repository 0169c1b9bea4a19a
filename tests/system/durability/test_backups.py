import json
import re
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest
from django.contrib.auth.models import User
from django.db import connection

from tests.made_up import closed, started
from tests.releases.kept import FIRST, unpack_database
from tests.system.hosting.installation import Installation, refusal
from tournaments.engine.wording.messages import Refusal
from tournaments.models import Tournament
from tournaments.selectors.rows import load_state
from tournaments.services import backups
from tournaments.services.changes import change_tournament

BACKUP = FIRST / "backup.zip"
# Keys that are handed out afresh. Teams, rounds and fights are compared by the tests of kept files.
_RENUMBERED = re.compile(
    "tournaments_(team|round|fight|roundslot)$|django_(migrations|content_type)|auth_permission|sqlite_sequence"
)


def _tables(installation):
    """Every table, so that one which a backup forgets cannot go unnoticed."""
    with closing(sqlite3.connect(installation.database_file)) as database:
        database.execute("UPDATE tournaments_tournament SET revision = 0")
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        rows = {name: database.execute(f"SELECT * FROM {name}").fetchall() for name in names}
    return {name: len(each) if _RENUMBERED.match(name) else _comparable(each) for name, each in rows.items()}


def _comparable(rows):
    """A backup keeps times to the millisecond, and PostgreSQL reorders the keys of JSON objects."""

    def plain(value):
        text = re.sub(r"^([-\d]{10} [:\d]{8})(\.\d+)?$", r"\1", str(value))
        return sorted(re.split(r"[,{}] ?", text)) if "{" in text else [text]

    return sorted([plain(value) for value in row] for row in rows)


def _documents(backup):
    with zipfile.ZipFile(backup) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith(".json")}


def test_an_installation_moves_to_postgresql_and_back_whole(embedded, on_postgres, tmp_path):
    there, back, home = tmp_path / "there.zip", tmp_path / "back.zip", Installation(tmp_path / "home")
    unpack_database(FIRST, embedded)
    embedded.run("backup", there)
    on_postgres.run("restore", there)
    on_postgres.run("backup", back)
    home.run("restore", back)

    assert _tables(home) == _tables(embedded)
    assert _documents(back) == _documents(there)
    # New rows must not be given the keys of restored ones.
    on_postgres.run("demo")
    assert "Restore into an empty one" in refusal(on_postgres.attempt("restore", there))


def test_a_backup_holds_up_no_writer_and_shows_one_moment(transactional_db, store, tmp_path, monkeypatch):
    tournament, before = store(started(8)), []

    def close_the_round():
        try:
            change_tournament(Tournament.objects.get(), "owner", closed)
        finally:
            connection.close()

    def load_after_a_write(row):
        with ThreadPoolExecutor() as pool:
            pool.submit(close_the_round).result()
        before.append(load_state(row))
        return before[0]

    monkeypatch.setattr(backups, "load_state", load_after_a_write)
    backups.back_up(tmp_path / "backup.zip")
    assert (len(before[0].rounds), len(load_state(tournament).rounds)) == (1, 2)


def _rewritten(path, name, change):
    with zipfile.ZipFile(BACKUP) as whole, zipfile.ZipFile(path, "w") as archive:
        for each in whole.namelist():
            content = change(whole.read(each)) if each == name else whole.read(each)
            if content is not None:
                archive.writestr(each, content)
    return path


def _without_the_first_line(text, holding):
    lines = text.splitlines(keepends=True)
    lines.remove(next(line for line in lines if holding in line))
    return b"".join(lines)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("installation.jsonl", lambda text: None),
        ("installation.jsonl", lambda text: b""),
        ("installation.jsonl", lambda text: text[:-40]),
        ("installation.jsonl", lambda text: b"\xff" + text),
        ("installation.jsonl", lambda text: text.replace(b'"listed"', b'"loud"')),
        ("installation.jsonl", lambda text: text.replace(b"tournaments.link", b"tournaments.later")),
        ("installation.jsonl", lambda text: _without_the_first_line(text, b'"auth.user"')),
        ("installation.jsonl", lambda text: _without_the_first_line(text, b'"tournaments.tournament"')),
        ("chess.json", lambda text: None),
        ("chess.json", lambda text: text[:-40]),
    ],
)
@pytest.mark.filterwarnings("ignore:No fixture data")
def test_a_backup_with_a_part_damaged_is_refused_whole(db, tmp_path, name, change):
    with pytest.raises(Refusal, match="not a whole swissapp backup"):
        backups.restore(_rewritten(tmp_path / "backup.zip", name, change))
    assert not User.objects.exists() and not Tournament.objects.exists()


def test_a_backup_that_was_cut_short_or_spoilt_is_refused(db, tmp_path):
    whole, dice, path = BACKUP.read_bytes(), Random(0), tmp_path / "backup.zip"
    directory = whole.index(b"PK\x01\x02")
    # A stretch of the first part, then its entry in the directory: flags, method, checksum, size and name.
    spots = [*dice.sample(range(100, 1000), 10), *(directory + offset for offset in (8, 10, 16, 21, 46))]
    spoilt = [whole[:at] + bytes([whole[at] ^ 0x0F]) + whole[at + 1 :] for at in spots]
    for content in (b"", b"Alice\nBob\n", whole[:-30], whole[: len(whole) // 2], *spoilt):
        path.write_bytes(content)
        with pytest.raises(Refusal, match="not a whole swissapp backup"):
            backups.restore(path)
    assert not User.objects.exists()


def test_an_empty_installation_does_not_overwrite_a_backup(db, tmp_path):
    (path := tmp_path / "backup.zip").write_bytes(b"the last backup")
    with pytest.raises(Refusal, match="no accounts or tournaments"):
        backups.back_up(path)
    assert path.read_bytes() == b"the last backup"


@pytest.mark.parametrize("content", ["an account", "a tournament"])
def test_nothing_is_restored_over_what_is_there(owner, store, content):
    if content == "a tournament":
        store(started(4))
        owner.delete()
    with pytest.raises(Refusal, match="Restore into an empty one"):
        backups.restore(BACKUP)
    assert User.objects.count() + Tournament.objects.count() == 1


@pytest.mark.parametrize(
    ("model", "field", "value"),
    [
        ("tournaments.tournament", "revision", 10**30),
        ("tournaments.tournament", "revision", 2**63 - 1),
        ("tournaments.link", "tournament", 10**30),
        ("auth.user", "username", "\ud800"),
        ("auth.user", "last_login", "\ud800"),
        ("auth.user", "last_login", "long\n" * 1000),
        ("tournaments.change", "lines", ["\ud800"]),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_backup_with_an_impossible_value_is_refused_in_one_line(db, tmp_path, model, field, value):
    def change(text):
        rows = [json.loads(line) for line in text.splitlines()]
        next(row for row in rows if row["model"] == model)["fields"][field] = value
        return "\n".join(map(json.dumps, rows))

    with pytest.raises(Refusal, match=r"^This is not a whole swissapp backup: [^\n\ud800]{1,220}$"):
        backups.restore(_rewritten(tmp_path / "backup.zip", "installation.jsonl", change))
    assert not User.objects.exists() and not Tournament.objects.exists()


@pytest.mark.parametrize("from_the_end", range(3, 7))
def test_a_backup_that_points_outside_itself_is_refused(db, tmp_path, from_the_end):
    content = bytearray(BACKUP.read_bytes())
    content[-from_the_end] ^= 0x80
    (path := tmp_path / "backup.zip").write_bytes(content)
    with pytest.raises(Refusal, match="not a whole swissapp backup"):
        backups.restore(path)
