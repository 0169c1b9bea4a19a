"""Files as each release wrote them. Add a folder with `python -m tests.releases.keep`; never change one."""

import gzip
from pathlib import Path

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))
FIRST = Path(__file__).parent / "1.0.0"
TOKEN = "an-api-token-for-tests-only"


def unpack_database(release, installation):
    installation.folder.mkdir(exist_ok=True)
    installation.database_file.write_bytes(gzip.decompress((release / "swissapp.sqlite3.gz").read_bytes()))
