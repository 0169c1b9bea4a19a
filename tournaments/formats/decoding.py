"""Bytes to lines of text.

A file that is not Unicode does not say its code page, and no library tells them apart in a short list.
So whoever reads such a file says which one was assumed, and lets the user choose another.

The encoding is the first of these that there is: a byte-order mark, the one that the user named, UTF-8 if the
bytes are valid in it, and the likelier of Windows-1252 and Shift JIS. To help the user choose, each code page
that fits is offered with its spelling of one name from the file: the name on which they differ most.
"""

import codecs
import re
from math import inf
from statistics import mode
from typing import NamedTuple

from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop
from tournaments.formats.reading import check_size, on_line

CODE_PAGES = {
    "cp1252": gettext_noop("Western European (Windows-1252)"),
    "cp1250": gettext_noop("Central European (Windows-1250)"),
    "cp1251": gettext_noop("Cyrillic (Windows-1251)"),
    "cp1253": gettext_noop("Greek (Windows-1253)"),
    "cp1254": gettext_noop("Turkish (Windows-1254)"),
    "cp1255": gettext_noop("Hebrew (Windows-1255)"),
    "cp1256": gettext_noop("Arabic (Windows-1256)"),
    "cp1257": gettext_noop("Baltic (Windows-1257)"),
    "cp932": gettext_noop("Japanese (Shift JIS)"),
    "gbk": gettext_noop("Simplified Chinese (GBK)"),
    "cp950": gettext_noop("Traditional Chinese (Big5)"),
    "cp949": gettext_noop("Korean (EUC-KR)"),
    "mac_roman": gettext_noop("Western European (Mac)"),
    "cp850": gettext_noop("Western European (DOS)"),
}
# Left to choose among every encoding, the library misreads a short Western list.
_ASSUMED = ["cp1252", "cp932"]
# UTF-32 comes first, because its mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_SAMPLED_LINES = 200
_TRF_NAME = slice(14, 47)  # in a player's line


class CodePage(NamedTuple):
    encoding: str
    sample: str  # one of the file's own names, as this code page spells it

    @property
    def name(self) -> Message:
        return Message(CODE_PAGES[self.encoding])


def text_of(data: bytes, encoding: str = "") -> str:
    check_size(data)
    text, nul, _ = decoded(data, encoding).partition("\0")
    if nul:
        raise on_line(len(lines_of(text)), _not_text())
    return text


def decoded(data: bytes, encoding: str = "") -> str:
    """A byte-order mark outranks `encoding`, since it is the file's own word."""
    named = _marked_encoding(data) or encoding
    used = named or assumed_encoding(data) or "utf-8"
    try:
        return data.decode(used)
    except UnicodeDecodeError as error:
        if used != encoding:
            raise _not_text() from None
        cause = Refusal(gettext_noop("This is not text in the encoding “%(name)s”."), name=encoding)
        line = data.count(b"\n", 0, error.start) + 1
        raise on_line(line, cause) from None
    except (LookupError, ValueError):
        raise Refusal(
            gettext_noop("“%(name)s” is not a known encoding. The usual ones are: %(names)s."),
            name=encoding[:40],
            names=["utf-8", *CODE_PAGES],
        ) from None


def assumed_encoding(data: bytes) -> str:
    """The code page that is used unless another is named. Empty for Unicode, and where none fits."""
    if not _needs_code_page(data):
        return ""
    from charset_normalizer import from_bytes

    # A list of names looks like noise to the library, hence no threshold.
    best = from_bytes(data, cp_isolation=_ASSUMED, threshold=inf, preemptive_behaviour=False).best()
    return best.encoding if best else ""


def possible_code_pages(data: bytes) -> list[CodePage]:
    """Those in which every byte of the file has a meaning. None for Unicode, and for what is not text."""
    if not _needs_code_page(data):
        return []
    encodings = [encoding for encoding in CODE_PAGES if _fits(data, encoding)]

    def spellings(name: bytes) -> list[str]:
        return [name.decode(encoding, "ignore").strip(' "') for encoding in encodings]

    candidates = [spellings(name) for name in _names_beyond_ascii(data)]
    most_telling = max(candidates, key=lambda samples: len(set(samples)))
    return [CodePage(encoding, sample) for encoding, sample in zip(encodings, most_telling, strict=True)]


def lines_of(text: str) -> list[str]:
    """The lines as an editor numbers them, without a byte-order mark or a DOS end-of-file mark."""
    unmarked = text.lstrip("\ufeff").rstrip("\x1a")
    return unmarked.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _not_text() -> Refusal:
    return Refusal(gettext_noop("The file is not text in a known encoding. Save it as UTF-8."))


def _marked_encoding(data: bytes) -> str:
    return next((encoding for mark, encoding in _MARKS.items() if data.startswith(mark)), "")


def _needs_code_page(data: bytes) -> bool:
    # Valid UTF-8 is never an accident, and no text in a code page holds a zero byte.
    return not (_marked_encoding(data) or b"\0" in data or _fits(data, "utf-8"))


def _fits(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _names_beyond_ascii(data: bytes) -> list[bytes]:
    """The leftmost column that has such cells, without any title and header."""
    lines = data.splitlines()
    foreign = [line for line in lines if not line.isascii()]
    players = [line[_TRF_NAME] for line in foreign if line.startswith(b"001 ")]
    names = [name for name in players[:_SAMPLED_LINES] if not name.isascii()]
    if names:
        return names
    rows = [_cells(line) for line in foreign[:_SAMPLED_LINES]]
    width = mode(len(row) for row in reversed(rows))
    table = [row for row in rows if len(row) == width]
    header = next(row for row in map(_cells, lines) if len(row) == width)
    body = [row for row in table if row != header] or table
    column = next(cells for cells in zip(*body, strict=True) if not b"".join(cells).isascii())
    return [name[:MAX_NAME_LENGTH] for name in column if not name.isascii()]


def _cells(line: bytes) -> list[bytes]:
    # These separators are the same bytes in every code page, and never half of a letter.
    return re.split(rb"[,;\t]", line, maxsplit=50)
