"""Write this release's folder of fixtures: `python -m tests.releases.keep`."""

import gzip
import os
import tempfile
from importlib.metadata import version
from pathlib import Path

from swissapp.cli.database import migrated_database


def main():
    folder = Path(__file__).parent / version("swissapp")
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(SWISSAPP_DATA_DIR=data, DATABASE_URL="")
        with migrated_database():
            from django.db import connection

            from tests.releases.contents import fill
            from tournaments.services.backups import back_up
            from tournaments.services.documents import export_tournament

            for tournament in fill():
                (folder / f"{tournament.slug}.json").write_bytes(export_tournament(tournament))
            back_up(folder / "backup.zip")
            connection.cursor().execute("VACUUM")
        database = Path(data, "swissapp.sqlite3").read_bytes()
    (folder / "swissapp.sqlite3.gz").write_bytes(gzip.compress(database, mtime=0))


if __name__ == "__main__":
    main()
