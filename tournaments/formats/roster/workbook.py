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
from typing import NamedTuple

from tournaments.engine.limits import MAX_FILE_BYTES
from tournaments.engine.wording.messages import Refusal, gettext_noop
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


class Workbook(NamedTuple):
    names: list[str]  # of the visible sheets, without those that were found empty
    grids: dict[str, Grid]


def read_workbook(data: bytes, wanted: str = "") -> Workbook:
    """The wanted sheet, or else the one that was open and the first few visible ones."""
    if data.startswith(b"PK") and _unpacked_size(data) > MAX_UNPACKED_BYTES:
        raise Refusal(_TOO_LARGE)
    arguments = {
        "wanted": wanted[:200],
        "seconds": MAX_SECONDS,
        "memory": MAX_MEMORY_BYTES,
        "max_rows": MAX_ROWS,
        "max_columns": MAX_COLUMNS,
        "max_characters": MAX_FILE_BYTES,
    }
    command = [sys.executable, "-P", str(_CHILD), json.dumps(arguments)]
    try:
        child = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise Refusal(_TOO_LARGE) from None
    # Sheets that were read before a failure still count. What follows the last line end is cut short.
    answers = [json.loads(line) for line in child.stdout.split(b"\n")[:-1]]
    sheets = dict(filter(None, answers[1:]))
    if not any(sheets.values()):
        if None in answers:
            raise Refusal(_UNREADABLE)
        if child.returncode:
            raise Refusal(_TOO_LARGE)
    grids = {name: grid_of(rows) for name, rows in sheets.items() if rows}
    empty = sheets.keys() - grids.keys() - {wanted}
    return Workbook([name for name in answers[0] if name not in empty], grids)


def _unpacked_size(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise Refusal(_UNREADABLE) from None
