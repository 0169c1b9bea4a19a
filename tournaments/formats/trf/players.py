"""The 001 record: one player and their rounds.

The fields are cut out by their columns. The columns between them must be blank, which is how a line that has
slipped is noticed. After the player's own fields come ten columns for each round: the opponent's start number,
the colour and the result, as in "  12 w 1". A round without an opponent is a bye or an absence.
"""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from tournaments.engine.text import clean_text
from tournaments.engine.tournament import Team
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.trf.fields import NAME_WIDTH, check_round, columns, points_value, whole_number

_START_NUMBER = columns(4, 8)  # with the blank before it, into which a number may have slipped
_AFTER_START_NUMBER = columns(9, 9)
_SEX = columns(10, 10)
_TITLE = columns(11, 13)
_NAME = columns(15, 47)
_LONG_NAME = columns(15, 48)  # with the blank after it
_RATING = columns(49, 52)
_FEDERATION = columns(54, 56)
_FIDE_ID = columns(58, 68)
_BORN = columns(70, 79)
_POINTS = columns(81, 84)
_POINTS_AND_BLANKS = columns(80, 85)
_BLANKS = (columns(53, 53), columns(80, 80), columns(85, 85), columns(90, 91))
_ROUNDS = columns(92)
_CELL_WIDTH = 10

_CELL = re.compile(r"(?P<opponent>[ \d]{4}) (?P<colour>[-WB ]) (?P<result>[-+=10WDLUFHZ*? ]) *")
_SEXES = {"m": "m", "w": "w", "f": "w"}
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
    start_number = whole_number(line[_START_NUMBER])
    if not 1 <= start_number <= 9999 or line[_AFTER_START_NUMBER].strip():
        raise Refusal(gettext_noop("The start number, from 1 up, belongs in columns 5 to 8."))
    for blank in _BLANKS:
        if line[blank].strip():
            raise Refusal(gettext_noop("The columns have slipped: the points belong in columns 81 to 84."))
    title = clean_text(line[_TITLE]).upper()
    fide_id = clean_text(line[_FIDE_ID])
    born = clean_text(line[_BORN])
    team = Team(
        id=start_number,
        name=clean_text(line[_LONG_NAME]) or f"Player {start_number}",
        rating=whole_number(line[_RATING]) or None,
        title=_OLD_TITLES.get(title, title),
        fide_id=fide_id.lstrip("0 "),
        federation=clean_text(line[_FEDERATION]),
        sex=_SEXES.get(line[_SEX].lower(), ""),
        born=born if re.search("[1-9]", born) else "",
    )
    total = points_value(line[_POINTS]) if line[_POINTS].strip() else None
    return Player(line=line_number, team=team, total=total, cells=_cells(line[_ROUNDS]))


def _aligned(line: str) -> str:
    """Some programs pad a name by its bytes, which pulls the later columns to the left."""
    if line.isascii() or _POINTS_IN_PLACE.fullmatch(line[_POINTS_AND_BLANKS]):
        return line
    for encoding in ("utf-8", "cp932"):
        name_bytes = line[_NAME].encode(encoding, "replace")[:NAME_WIDTH]
        name = name_bytes.decode(encoding, "ignore")
        before, after = line[: _NAME.start], line[_NAME.start + len(name) :]
        padded = before + name.ljust(NAME_WIDTH) + after
        if _POINTS_IN_PLACE.fullmatch(padded[_POINTS_AND_BLANKS]):
            return padded
    return line


def _cells(text: str) -> dict[int, Cell]:
    starts = range(0, len(text), _CELL_WIDTH)
    check_round(len(starts))
    cells = {}
    for number, start in enumerate(starts, 1):
        written = text[start : start + _CELL_WIDTH]
        cell = _cell(written)
        if cell is None:
            raise Refusal(
                gettext_noop("Round %(round)s reads “%(text)s”, not an opponent, a colour and a result."),
                round=number,
                text=written.strip(),
            )
        if cell != BLANK:
            cells[number] = cell
    return cells


@lru_cache(maxsize=8192)
def _cell(text: str) -> Cell | None:
    match = _CELL.fullmatch(text.upper().ljust(8))
    if not match or " " in match["opponent"].strip():
        return None
    opponent = whole_number(match["opponent"])
    colour = match["colour"].strip("- ") if opponent else ""
    return Cell(opponent, colour, result=match["result"].strip("*? "))
