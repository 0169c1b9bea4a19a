"""Values as people type them into a list."""

import re
import unicodedata
from typing import NamedTuple

from tournaments.engine.limits import MAX_RATING
from tournaments.engine.rules import TITLES
from tournaments.engine.text import clean_text, searchable
from tournaments.engine.tournament import VACANT
from tournaments.engine.wording.messages import Refusal, gettext_noop

LONGEST_DETAIL = 20
BYE_WORD = "bye|spielfrei|freilos|exempte?|descansa|libre|不戦勝"
_NO_ENTRANT = re.compile(rf"\(?(?:{BYE_WORD})\)?|.*[:：]", re.IGNORECASE)
_FORMULA_ERROR = re.compile(r"#(?:N/A|NAME\?|[A-Z]{3,8}(?:/0)?!)")
_NOTHING = re.compile(
    r"[-–—?.0]*|#?n/?a|n\.a\.|n[rc]|u|unr\.?|unrated|not rated|none|null|nan|unknown|tb[cd]|"
    r"sin elo|non classe|ohne|keine?|なし|無し"
)
# 1850, 1,850, 1850.0, and the marks that federations put after it: 1499E, 1500?, 1850/12, DWZ 1850-42.
_RATING = re.compile(r"(\d[,.' ’]\d{3}|\d{1,4})(?:[.,](\d+))?(?: ?\(?[a-z?*]\)?|(?<=\d{3}) ?[-/p] ?\d{1,3})?")
_IN_A_LINE = r"[1-9１-９](?:\d{2,3}|[.,'’]\d{3})"
_TRAILING_RATING = re.compile(rf"(?:[\s,;:、，；：]\s*({_IN_A_LINE})|[(\[（]({_IN_A_LINE})[)\]）])$")
_INNER_RATING = re.compile(
    r"(?:(?P<before>.*?[^\W\d_]\.?)(?P<opening>[ ,;]+[(\[]?)|[(\[]?)"
    r"(?P<rating>[1-9]\d{2,3})"
    r"(?P<closing>[)\]]?[ ,;:–-]* )(?P<after>[^\W\d_].*)"
)
_CLUB_PREFIX = re.compile(r"(?:.* )?(?:[A-Z]{2,4}|Sfr?\.?|V[a-z][A-Z]|TuS|SpVgg)")
_VACANCY = re.compile(r"[-–—－ー]*|欠員?")
_TITLES = {title: title for title in TITLES}
# As Spanish and French lists have them.
_TITLES |= {"MI": "IM", "MF": "FM", "MC": "CM", "GMI": "GM", "GMF": "WGM", "MIF": "WIM", "MFF": "WFM"}


def is_nothing(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(searchable(cell)))


def is_no_entrant(name: str) -> bool:
    """A stand-in for the bye, or a heading such as "Reserve:"."""
    return bool(_NO_ENTRANT.fullmatch(name))


def is_formula_error(cell: str) -> bool:
    return bool(_FORMULA_ERROR.fullmatch(cell))


def rating_in(cell: str) -> int | None:
    """None if the cell is not a rating."""
    if re.fullmatch(r"\d[.,]\d+[eE]\+?0?[23]", cell):  # as a spreadsheet may format it
        cell = f"{float(cell.replace(',', '.')):.0f}"
    match = _RATING.fullmatch(searchable(cell))
    if not match:
        return None
    rating, decimals = int(re.sub(r"\D", "", match[1])), (match[2] or "").rstrip("0")
    # Rounding a small rating such as 3.5 would change the order of the seeds.
    return None if decimals and rating < 100 else min(rating + (decimals >= "5"), MAX_RATING)


def read_rating(cell: str) -> int | None:
    rating = rating_in(cell)
    if rating is None and not is_nothing(cell):
        raise Refusal(
            gettext_noop("“%(text)s” is not a rating. Give a whole number up to %(limit)s, or nothing."),
            text=cell[:40],
            limit=MAX_RATING,
        )
    return rating or None


def split_rating(name: str) -> tuple[str, int | None]:
    """A last number of three or four digits is a rating: "Alice 1850", but not "Team 11"."""
    match = _TRAILING_RATING.search(name)
    rest = name[: match.start()].rstrip(" \u3000,;:、，；：-–") if match else ""
    return (rest, rating_in(match[1] or match[2])) if match and rest else (name, None)


class InnerRating(NamedTuple):
    """A number that does not end its line, as in "1850 Ana" and "Ana 1850 Leeds"."""

    name: str
    rating: int
    club: str
    set_apart: bool  # by commas or brackets, which no name has around a number


def inner_rating(text: str) -> InnerRating | None:
    match = _INNER_RATING.fullmatch(text[:300])
    if match is None:
        return None
    before, after, rating = match["before"], match["after"], int(match["rating"])
    set_apart = bool(re.search(r"[,;)\]]", match["closing"]))
    if before is None:
        return InnerRating(after, rating, "", set_apart)
    if not set_apart and _CLUB_PREFIX.fullmatch(before):
        return None  # "SC 1920 Unna" was founded in that year.
    return InnerRating(before, rating, after, set_apart)


def chess_title(cell: str) -> str:
    """Forms also ask for "Mr" and "Dr" under this heading."""
    return _TITLES.get(cell.upper(), "")


def read_fide_id(cell: str) -> str:
    if is_nothing(cell):
        return ""
    digits = re.sub(r"[.,]0$|[ ,.'’]", "", unicodedata.normalize("NFKC", cell))
    if not re.fullmatch("[0-9]{1,11}", digits):
        raise Refusal(gettext_noop("“%(text)s” is not a FIDE id, which has digits only."), text=cell[:40])
    return digits.lstrip("0")


def read_federation(cell: str) -> str:
    return clean_text(cell, LONGEST_DETAIL)


def line_up(positions: list[str]) -> tuple[str, ...]:
    """An empty position keeps its place, or those after it would fight too early."""
    members = [VACANT if _VACANCY.fullmatch(name) else name for name in map(clean_text, positions)]
    while members and members[-1] == VACANT:
        members.pop()
    return tuple(members)


def split_members(cell: str) -> list[str]:
    """Commas come last, as they may also stand between a surname and a first name."""
    if re.search(r"[;\n|/、；／]", cell):
        return re.split(r"[;|/、；／]\n*|\n+", cell)
    return re.split(r"[,，](?: [&+] )?| [&+] ", cell)


def full_name(first: str, last: str) -> str:
    """Japanese, Chinese and Korean names start with the family name."""
    family_first = bool(last) and unicodedata.east_asian_width(last[0]) in "WH"
    return f"{last} {first}" if family_first else f"{first} {last}"
