"""The 001 record: one player and their rounds."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from tournaments.engine.text import clean_text
from tournaments.engine.tournament import Team
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.trf.fields import check_round, points_value, whole_number

_CELL = re.compile(r"([ \d]{4}) ([-WB ]) ([-+=10WDLUFHZ*? ]) *")
_POINTS_IN_PLACE = re.compile(r" +\d+[.,]\d ?")
_OLD_TITLES = {"G": "GM", "M": "IM", "F": "FM", "C": "CM", "WG": "WGM", "WM": "WIM", "WF": "WFM", "WC": "WCM"}


class Cell(NamedTuple):
    opponent: int = 0
    colour: str = ""  # "W", "B" or none
    result: str = ""


BLANK = Cell()


class Player(NamedTuple):
    line: int
    team: Team
    total: Decimal | None
    cells: dict[int, Cell]  # by round; blank ones are left out

    def cell(self, number: int) -> Cell:
        return self.cells.get(number, BLANK)


def read_player(line_number: int, written: str) -> Player:
    line = _aligned(written)
    start_number = whole_number(line[3:8])
    if not 1 <= start_number <= 9999 or line[8:9].strip():
        raise Refusal(gettext_noop("The start number, from 1 up, belongs in columns 5 to 8."))
    if (line[52:53] + line[79:80] + line[84:85] + line[89:91]).strip():
        raise Refusal(gettext_noop("The columns have slipped: the points belong in columns 81 to 84."))
    title, fide_id, born = (clean_text(line[start:end]) for start, end in ((10, 13), (57, 68), (69, 79)))
    team = Team(
        id=start_number,
        name=clean_text(line[14:48]) or f"Player {start_number}",
        rating=whole_number(line[48:52]) or None,
        title=_OLD_TITLES.get(title.upper(), title.upper()),
        fide_id=fide_id.lstrip("0 "),
        federation=clean_text(line[53:56]),
        sex={"m": "m", "w": "w", "f": "w"}.get(line[9:10].lower(), ""),
        born=born if re.search("[1-9]", born) else "",
    )
    total = points_value(line[80:84]) if line[80:84].strip() else None
    return Player(line_number, team, total, _cells(line[91:]))


def _aligned(line: str) -> str:
    """Some programs pad a name by its bytes, which pulls the later columns to the left."""
    if line.isascii() or _POINTS_IN_PLACE.fullmatch(line[79:85]):
        return line
    for encoding in ("utf-8", "cp932"):
        name = line[14:47].encode(encoding, "replace")[:33].decode(encoding, "ignore")
        padded = line[:14] + name.ljust(33) + line[14 + len(name) :]
        if _POINTS_IN_PLACE.fullmatch(padded[79:85]):
            return padded
    return line


def _cells(text: str) -> dict[int, Cell]:
    starts = range(0, len(text), 10)
    check_round(len(starts))
    cells = {}
    for number, start in enumerate(starts, 1):
        cell = _cell(text[start : start + 10])
        if cell is None:
            raise Refusal(
                gettext_noop("Round %(round)s reads “%(text)s”, not an opponent, a colour and a result."),
                round=number,
                text=text[start : start + 10].strip(),
            )
        if cell != BLANK:
            cells[number] = cell
    return cells


@lru_cache(maxsize=8192)
def _cell(text: str) -> Cell | None:
    match = _CELL.fullmatch(text.upper().ljust(8))
    if not match or " " in match[1].strip():
        return None
    opponent = whole_number(match[1])
    return Cell(opponent, match[2].strip("- ") if opponent else "", match[3].strip("*? "))
