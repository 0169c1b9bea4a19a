"""A whole installation in one zip file, which either database can restore."""

import os
import tempfile
import zipfile
import zlib
from pathlib import Path

from django.contrib.auth.models import User
from django.core.management import call_command
from django.core.serializers.base import DeserializationError
from django.db import connection, transaction

from tournaments.engine.event import Event
from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.formats.document import read_document, write_document
from tournaments.models import Tournament
from tournaments.selectors.rows import load_event
from tournaments.services.changes import next_revision
from tournaments.services.rows import store_difference

_ROWS = "installation.jsonl"
# Teams, rounds and fights travel as tournament documents.
_MODELS = (
    "auth.Group",
    "auth.User",
    *(
        f"tournaments.{name}"
        for name in ("Tournament", "Link", "ApiToken", "Registration", "Report", "Change")
    ),
)


def back_up(path: Path) -> int:
    """The number of tournaments saved. The file holds password hashes and secret links, so it is private."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder, transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        rows, draft = Path(folder, _ROWS), Path(folder, "backup.zip")
        with rows.open("w", encoding="utf-8") as stream:
            call_command("dumpdata", *_MODELS, format="jsonl", natural_foreign=True, stdout=stream)
        tournaments = list(Tournament.objects.all())
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(rows, _ROWS)
            for tournament in tournaments:
                archive.writestr(f"{tournament.slug}.json", write_document(load_event(tournament)))
        draft.chmod(0o600)
        os.replace(draft, path)
    return len(tournaments)


def restore(path: Path) -> int:
    if User.objects.exists() or Tournament.objects.exists():
        raise Refusal(
            gettext_noop("This installation already has accounts or tournaments. Restore into an empty one.")
        )
    try:
        with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as folder, transaction.atomic():
            call_command("loaddata", archive.extract(_ROWS, folder), verbosity=0)
            tournaments = list(Tournament.objects.all())
            for tournament in tournaments:
                store_difference(
                    tournament, Event(""), read_document(archive.read(f"{tournament.slug}.json"))
                )
                tournament.revision = next_revision(tournament.revision)
                tournament.save()
    except (zipfile.BadZipFile, zlib.error, KeyError, DeserializationError) as error:
        raise Refusal(gettext_noop("This is not a whole swissapp backup: %(cause)s"), cause=error) from None
    return len(tournaments)
