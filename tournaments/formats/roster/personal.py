"""Sex and date of birth, as chess files have them: "m" or "w", and 1990/12/31.

What a cell means may depend on the rest of its column, so each reader is made from the whole column.
An answer that is still open to two readings is kept as it was typed.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime

from tournaments.engine.text import clean_text, searchable
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.roster.cells import LONGEST_DETAIL, is_nothing

_SEXES = {
    **dict.fromkeys(["m", "male", "man", "boy", "h", "hombre", "homme", "masculino", "masculin"], "m"),
    **dict.fromkeys(["mannlich", "男", "男性", "男子"], "m"),
    **dict.fromkeys(["w", "f", "female", "woman", "girl", "mujer", "femme", "femenino", "feminin"], "w"),
    **dict.fromkeys(["weiblich", "女", "女性", "女子"], "w"),
}
_DATE_FORMATS = (
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%Y年%m月%d日",
    "%d.%m.%Y",
    "%d %B %Y",
    "%d/%b/%Y",
    "%d %b %Y",
    "%B %d, %Y",
)
_TIME_OF_DAY = re.compile(r"[ T]\d\d?:\d\d.*")
_YEAR_LAST = re.compile(r"(?P<first>\d\d?)[-/](?P<second>\d\d?)[-/]\d{4}")


def sex_reader(column: Sequence[str]) -> Callable[[str], str]:
    sexes = _SEXES
    if "h" in map(str.lower, column):
        sexes = _SEXES | {"m": "w"}  # In a Spanish list H is hombre, so M is mujer.
    return lambda cell: sexes.get(searchable(cell)) or _as_typed(cell)


def birth_date_reader(column: Sequence[str]) -> Callable[[str], str]:
    formats = [*_DATE_FORMATS, *_order_shown_by(column)]

    def read(cell: str) -> str:
        if re.fullmatch(r"\d{5}", cell):  # a spreadsheet's count of days, which starts in 1900 or in 1904
            raise not_understood(cell)
        day = _TIME_OF_DAY.sub("", cell).replace("-", "/")
        for format_ in formats:
            with suppress(ValueError):
                return datetime.strptime(day, format_).date().isoformat().replace("-", "/")
        return _as_typed(cell)

    return read


def _order_shown_by(column: Sequence[str]) -> list[str]:
    """01/02/1990 is clear only beside a date such as 17/05/1990."""
    dates = [match for match in map(_YEAR_LAST.match, column) if match]
    day_first = any(int(match["first"]) > 12 for match in dates)
    month_first = any(int(match["second"]) > 12 for match in dates)
    if day_first == month_first:
        return []
    return ["%d/%m/%Y" if day_first else "%m/%d/%Y"]


def _as_typed(cell: str) -> str:
    try:
        return "" if is_nothing(cell) else clean_text(cell, LONGEST_DETAIL)
    except Refusal:
        raise not_understood(cell) from None


def not_understood(cell: str) -> Refusal:
    shown = "".join(filter(str.isprintable, cell[:40]))
    return Refusal(gettext_noop("“%(text)s” was not understood, and is not stored."), text=shown)
