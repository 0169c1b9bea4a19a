"""Bytes to lines of text."""

from math import inf

from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.formats.reading import check_size, on_line

# Left to choose among every encoding, the library misreads a short Western list.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp932"]


def text_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    check_size(data)
    # A list of names looks like noise to the library, hence no threshold. Valid UTF-8 is never an accident.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    not_text = Refusal(gettext_noop("The file is not text in a known encoding. Save it as UTF-8."))
    if best is None:
        raise not_text
    text, nul, _ = str(best).partition("\0")
    if nul:
        raise on_line(len(lines_of(text)), not_text)
    return text


def lines_of(text: str) -> list[str]:
    """The lines as an editor numbers them, without a byte-order mark or a DOS end-of-file mark."""
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n").split("\n")
