"""A file read for a preview, which offers other ways of reading it even when the first one fails."""

from dataclasses import dataclass
from typing import NamedTuple

from tournaments.engine.wording.messages import Message, Refusal, gettext_noop
from tournaments.formats.decoding import CodePage, assumed_encoding, possible_code_pages
from tournaments.formats.files import kind_of, read_file
from tournaments.formats.reading import Reading
from tournaments.formats.roster import (
    Layout,
    Mends,
    Roster,
    Sheet,
    guess_layout,
    review_roster,
    sheet_from_file,
)
from tournaments.formats.trf import read_trf


class Choices(NamedTuple):
    """What the organiser has said of the file. Whatever is left empty is assumed."""

    encoding: str = ""
    sheet: str = ""
    rounds: int | None = None
    layout: Layout | None = None
    mends: Mends = Mends()


@dataclass
class Upload:
    """As far as the reading got. A list fills `sheet`, `layout` and `roster`, and a tournament `reading`."""

    kind: str
    code_pages: list[CodePage]
    encoding: str
    sheet: Sheet | None = None
    layout: Layout | None = None
    roster: Roster | None = None
    reading: Reading | None = None
    refusal: Message | None = None


def read_list(content: bytes, choices: Choices) -> Upload:
    if kind_of(content) != "roster":
        raise Refusal(
            gettext_noop("This file holds a whole tournament. Open it from the front page instead.")
        )
    return read_upload(content, choices)


def read_upload(content: bytes, choices: Choices) -> Upload:
    kind = kind_of(content)
    code_pages = [] if kind == "document" else possible_code_pages(content)
    is_offered = any(page.encoding == choices.encoding for page in code_pages)
    encoding = choices.encoding if is_offered else assumed_encoding(content)
    upload = Upload(kind, code_pages, encoding)
    try:
        if kind == "document":
            upload.reading = read_file(content, "")
        elif code_pages and not upload.encoding:
            raise Refusal(gettext_noop("Choose the encoding in which the name is spelt correctly."))
        elif kind == "trf":
            upload.reading = read_trf(content, upload.encoding, choices.rounds)
        else:
            upload.sheet = sheet_from_file(content, upload.encoding, choices.sheet)
            upload.layout = choices.layout or guess_layout(upload.sheet.grid)
            upload.roster = review_roster(upload.sheet.grid, upload.layout, choices.mends)
    except Refusal as refusal:
        can_choose_again = code_pages or upload.sheet or choices.rounds
        if not can_choose_again:
            raise
        upload.refusal = refusal.message
    return upload
