"""A whole installation in one zip file, which either database can restore."""

import io
import lzma
import os
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec
from django.contrib.auth.models import Group, User
from django.core import serializers
from django.core.management import call_command
from django.core.serializers.base import DeserializationError
from django.db import DataError, IntegrityError, connection, transaction

from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.document import read_document, write_document
from tournaments.models import ApiToken, Change, Link, Registration, Report, Tournament
from tournaments.selectors.rows import load_state
from tournaments.selectors.unfinished import UNFINISHED
from tournaments.services.backup_names import with_present_names
from tournaments.services.changes import next_revision
from tournaments.services.rows import store_difference

_ROWS = "installation.jsonl"
# Teams, rounds and fights travel as tournament documents.
_MODELS: tuple[Any, ...] = (Group, User, Tournament, Link, ApiToken, Registration, Report, Change)
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError),  # to the archive
    *(DeserializationError, msgspec.DecodeError, Refusal),  # to what is in it
    *(DataError, IntegrityError, ValueError, OverflowError),  # which the database cannot hold
)
_LONGEST_CAUSE = 200


def _is_empty() -> bool:
    return not (User.objects.exists() or Tournament.objects.exists())


@contextmanager
def _one_moment() -> Iterator[None]:
    """Reads that all see the same state. `atomic` would stop every writer on SQLite meanwhile."""
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def back_up(path: Path) -> int:
    """The number of tournaments saved. The file holds password hashes and secret links, so it is private."""
    if _is_empty():
        raise Refusal(gettext_noop("This installation has no accounts or tournaments to back up."))
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        (draft := Path(folder, "backup.zip")).touch(0o600)
        with draft.open("wb") as file:
            with _one_moment(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
                saved = _write(archive)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return saved


def _finished(model: Any) -> Any:
    if model is Tournament:
        return model.objects.exclude(revision=UNFINISHED)
    if hasattr(model, "tournament"):
        return model.objects.exclude(tournament__revision=UNFINISHED)
    return model.objects.all()


def _write(archive: zipfile.ZipFile) -> int:
    rows = (row for model in _MODELS for row in _finished(model).order_by("pk").iterator(100))
    with closing(rows), io.TextIOWrapper(archive.open(_ROWS, "w", force_zip64=True), "utf-8") as stream:
        serializers.serialize("jsonl", rows, stream=stream, use_natural_foreign_keys=True)
    tournaments = list(_finished(Tournament))
    for tournament in tournaments:
        archive.writestr(f"{tournament.slug}.json", write_document(load_state(tournament)))
    return len(tournaments)


def restore(path: Path) -> int:
    if not _is_empty():
        raise Refusal(
            gettext_noop("This installation already has accounts or tournaments. Restore into an empty one.")
        )
    try:
        with zipfile.ZipFile(path) as archive, transaction.atomic():
            _check(archive)
            return _read(archive)
    except _DAMAGE as error:
        cause = " ".join(str(error).split())[:_LONGEST_CAUSE]
        raise Refusal(gettext_noop("This is not a whole swissapp backup: %(cause)s"), cause=cause) from None


def _check(archive: zipfile.ZipFile) -> None:
    """Nothing is written yet, so an OSError here is the file's fault and not a full disk's."""
    try:
        damaged = archive.testzip()
    except (OSError, lzma.LZMAError) as error:
        raise zipfile.BadZipFile("its table of contents is damaged") from error
    if damaged is not None:
        raise zipfile.BadZipFile(f"{damaged} is damaged")
    with archive.open(_ROWS) as rows:
        for row in filter(bytes.strip, rows):
            # Stricter than Django's reader, which lets half a surrogate pair into a JSON column.
            msgspec.json.decode(row)


def _read(archive: zipfile.ZipFile) -> int:
    with tempfile.TemporaryDirectory() as folder:
        fixture = Path(folder, _ROWS)
        with archive.open(_ROWS) as rows, fixture.open("wb") as file:
            file.writelines(map(with_present_names, filter(bytes.strip, rows)))
        call_command("loaddata", fixture, verbosity=0)
    tournaments = {f"{tournament.slug}.json": tournament for tournament in Tournament.objects.all()}
    if unmatched := (set(archive.namelist()) - {_ROWS}) ^ tournaments.keys():
        raise zipfile.BadZipFile(f"{_ROWS} does not match {min(unmatched)}")
    for name, tournament in tournaments.items():
        store_difference(tournament, TournamentState(""), read_document(archive.read(name)))
        tournament.revision = next_revision(tournament.revision)
        tournament.save()
    return len(tournaments)
