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
    r"""
      [-–—?.0]*
    | \#?n/?a | n\.a\.
    | n[rc] | u | unr\.? | unrated | not[ ]rated
    | none | null | nan | unknown | tb[cd]
    | sin[ ]elo | non[ ]classe | ohne | keine? | なし | 無し
    """,
    re.VERBOSE,
)
_RATING = re.compile(
    r"""
    (?P<whole> \d[,.'\ ’]\d{3} | \d{1,4} )      # 1,850 or 1850
    (?: [.,] (?P<decimals>\d+) )?               # 1850.0
    (?:                                         # a mark that a federation puts after it:
        [ ]? \(? [a-z?*] \)?                    #   1499E, 1500?
      | (?<=\d{3}) [ ]? [-/p] [ ]? \d{1,3}      #   1850/12, 1850-42
    )?
    """,
    re.VERBOSE,
)
_SCIENTIFIC = re.compile(r"\d[.,]\d+[eE]\+?0?[23]")  # 1.85E+03, as a spreadsheet may format it
_IN_A_LINE = r"[1-9１-９](?:\d{2,3}|[.,'’]\d{3})"
_TRAILING_RATING = re.compile(
    rf"""
    (?: [\s,;:、，；：] \s* (?P<bare>{_IN_A_LINE})
      | [(\[（] (?P<bracketed>{_IN_A_LINE}) [)\]）]
    )$
    """,
    re.VERBOSE,
)
_INNER_RATING = re.compile(
    r"""
    (?: (?P<before> .*? [^\W\d_] \.? )          # text that ends in a letter or an initial,
        (?P<opening> [ ,;]+ [(\[]? )
      | [(\[]?                                  # unless the number comes first
    )
    (?P<rating> [1-9]\d{2,3} )
    (?P<closing> [)\]]? [ ,;:–-]* [ ] )
    (?P<after> [^\W\d_] .* )                    # text that starts with a letter
    """,
    re.VERBOSE,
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
    if _SCIENTIFIC.fullmatch(cell):
        number = float(cell.replace(",", "."))
        cell = f"{number:.0f}"
    match = _RATING.fullmatch(searchable(cell))
    if not match:
        return None
    rating = int(re.sub(r"\D", "", match["whole"]))
    decimals = (match["decimals"] or "").rstrip("0")
    if decimals and rating < 100:
        return None  # Rounding a small rating such as 3.5 would change the order of the seeds.
    if decimals >= "5":
        rating += 1
    return min(rating, MAX_RATING)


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
    if match is None:
        return name, None
    rest = name[: match.start()].rstrip(" \u3000,;:、，；：-–")
    if not rest:
        return name, None
    return rest, rating_in(match["bare"] or match["bracketed"])


def has_trailing_rating(name: str) -> bool:
    _, rating = split_rating(name)
    return bool(rating)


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
    before, after = match["before"], match["after"]
    rating = int(match["rating"])
    set_apart = bool(re.search(r"[,;)\]]", match["closing"]))
    if before is None:
        return InnerRating(name=after, rating=rating, club="", set_apart=set_apart)
    if not set_apart and _CLUB_PREFIX.fullmatch(before):
        return None  # "SC 1920 Unna" was founded in that year.
    return InnerRating(name=before, rating=rating, club=after, set_apart=set_apart)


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
