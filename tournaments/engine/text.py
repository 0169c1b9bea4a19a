"""Names and numbers as people write and read them."""

import unicodedata
from decimal import Decimal
from functools import lru_cache

from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.wording.messages import Refusal, gettext_noop

# Overrides and isolates would reorder the text around a name, such as the result beside it.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def clean_text(text: str, limit: int = MAX_NAME_LENGTH) -> str:
    """One line of composed Unicode with single spaces, or a refusal."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    if not line.isprintable():
        line = "".join(character for character in line if character not in _DIRECTION_CONTROLS)
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in line):
            raise Refusal(
                gettext_noop("%(text)s holds a control character. Type it again."), text=ascii(line[:40])
            )
        line = " ".join(line.split())
    if len(line) > limit:
        raise Refusal(
            gettext_noop("“%(text)s…” is longer than %(limit)s characters."), text=line[:30], limit=limit
        )
    return line


def identity(name: str, club: str) -> tuple[str, str]:
    """Two entries are the same team when this is equal: namesakes are told apart by their clubs."""
    return name.casefold(), club.casefold()


def searchable(text: str) -> str:
    """The text without case and accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_STROKED_LETTERS)
    kept = (letter for letter in letters if letter in _VOICING_MARKS or not unicodedata.combining(letter))
    return unicodedata.normalize("NFC", "".join(kept))


# No accents: they make another kana, and so another name.
_VOICING_MARKS = "\u3099\u309a"
# Unicode gives these no decomposition.
_STROKED_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


@lru_cache(maxsize=4096)
def number_text(value: Decimal | int) -> str:
    """2.50 as "2.5" and 3.00 as "3"."""
    return f"{Decimal(value).normalize() + 0:f}"
