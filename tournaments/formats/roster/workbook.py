"""XLSX, ODS and XLS files to grids.

A few bytes can declare billions of cells, and the library ends its process when it cannot allocate them.
So a child process does the reading, under a cap on memory and time.
"""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from tournaments.engine.limits import MAX_FILE_BYTES
from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.formats.roster.grid import MAX_COLUMNS, MAX_ROWS, Grid, grid_of

MAX_UNPACKED_BYTES = 6 * MAX_FILE_BYTES
MAX_MEMORY_BYTES = 300_000_000
MAX_SECONDS = 10

_CHILD = Path(__file__).with_name("workbook_child.py")
_UNREADABLE = gettext_noop(
    "The file is not a spreadsheet, or it is damaged, has a password or spans too many cells. "
    "Copy the list to a new file."
)
_TOO_LARGE = gettext_noop("The spreadsheet is too large. Copy the list to a new file.")


def grids_from_workbook(data: bytes) -> list[Grid]:
    """The first few visible sheets that hold anything."""
    if data.startswith(b"PK") and _unpacked_size(data) > MAX_UNPACKED_BYTES:
        raise Refusal(_TOO_LARGE)
    limits = (MAX_MEMORY_BYTES, MAX_ROWS, MAX_COLUMNS, MAX_FILE_BYTES)
    command = [sys.executable, "-P", str(_CHILD), *map(str, limits)]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(_TOO_LARGE) from None
    # Sheets that were read before a failure still count. What follows the last line end is cut short.
    sheets = [json.loads(line) for line in child.stdout.split(b"\n")[:-1]]
    if sheets == [None]:
        raise Refusal(_UNREADABLE)
    if child.returncode and not sheets:
        raise Refusal(_TOO_LARGE)
    return [grid_of(rows) for rows in sheets if rows]


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(entry.file_size for entry in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refusal(_UNREADABLE) from None
