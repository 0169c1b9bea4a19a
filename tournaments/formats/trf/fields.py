"""The vocabulary that reading and writing share."""

import re
import unicodedata
from decimal import Decimal

from tournaments.engine.limits import MAX_POINTS, MAX_ROUNDS
from tournaments.engine.rules import ByeKind
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.text import searchable
from tournaments.engine.wording.messages import Refusal, gettext_noop

NAME_WIDTH = 33
BYE_LETTERS: dict[ByeKind, str] = {"pairing": "U", "full": "F", "half": "H", "zero": "Z"}
DETAIL_RECORDS = {
    "022": "city",
    "032": "federation",
    "042": "start",
    "052": "end",
    "102": "chief_arbiter",
    "112": "deputy_arbiter",
    "122": "time_control",
}


# For record 192, by the pairing system's key. This is the one spelling that bbpPairings and gacrux both take.
SYSTEM_CODES = {"dutch": "FIDE_DUTCH_2025"}
_POINTS = re.compile(r"[-+]?(\d{1,4}(\.\d{0,2})?|\.\d\d?)")


def columns(first: int, last: int | None = None) -> slice:
    """A field's place as FIDE's description gives it: counted from 1, and with both ends."""
    return slice(first - 1, last)


def tie_break_codes() -> dict[str, str]:
    """The key of each FIDE tie-break, and its code as the file spells it."""
    return {key: rule.short.replace("-", "/") for key, rule in TIE_BREAKS.items() if key.startswith("fide_")}


def plain_letters(text: str) -> str:
    """The text in ASCII. Programs disagree on how many columns any other letter takes."""
    if text.isascii():
        return text
    letters = unicodedata.normalize("NFC", text).replace("’", "'")
    plain = "".join(map(_plain_letter, letters))
    ascii_only = plain.encode("ascii", "ignore").decode()
    return " ".join(ascii_only.split())


def _plain_letter(letter: str) -> str:
    plain = searchable(letter)
    return plain.title() if letter.isupper() else plain


def short_name(name: str, start_number: int) -> str:
    """What a player's line can hold of the name."""
    plain = plain_letters(name)[:NAME_WIDTH].strip()
    if plain == name or re.search("[A-Za-z]{2}", plain):
        return plain
    return f"Player {start_number}"


def whole_number(text: str) -> int:
    """A blank field is 0."""
    digits = text.strip()
    if digits and not (digits.isdecimal() and len(digits) < 10):
        raise Refusal(gettext_noop("“%(text)s” should be a whole number."), text=digits[:20])
    return int(digits or 0)


def round_number(text: str) -> int:
    number = whole_number(text)
    check_round(number)
    return number


def check_round(number: int) -> None:
    if number > MAX_ROUNDS:
        raise Refusal(gettext_noop("A tournament has at most %(limit)s rounds."), limit=MAX_ROUNDS)


def points_value(text: str) -> Decimal:
    """A blank field is 0."""
    written = text.strip().replace(",", ".") or "0"
    if not _POINTS.fullmatch(written) or abs(Decimal(written)) > MAX_POINTS:
        raise Refusal(gettext_noop("“%(text)s” should be a number of points."), text=text.strip()[:20])
    return Decimal(written)
