"""Keep text in a CSV file from being run as a formula or turned into a date by a spreadsheet."""

import re

_AT_RISK = re.compile(
    r"""'*(?:
        \s*[=+\-@＝＋－＠]                          # a formula
      | [\t\r]
      | (?:\d{1,2}[-/:]\d+ | 0\d+ | \d{12,} | \d+[eE]\d+)$  # a date or a time, or digits that would be lost
    )""",
    re.VERBOSE,
)


def guarded(text: str) -> str:
    return f"'{text}" if _AT_RISK.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _AT_RISK.match(text) else text
