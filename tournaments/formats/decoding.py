"""Bytes to lines of text."""

from math import inf

from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.formats.reading import check_size

# Left to choose among every encoding, the library misreads a short Western list.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp932"]


def text_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    check_size(data)
    # A list of names looks like noise to the library, hence no threshold. Valid UTF-8 is never an accident.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    if best is None or "\0" in str(best):
        raise Refusal(gettext_noop("The file is not text in a known encoding. Save it as UTF-8."))
    return str(best)


def lines_of(text: str) -> list[str]:
    """The lines as an editor numbers them, without a byte-order mark or a DOS end-of-file mark."""
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n").split("\n")
