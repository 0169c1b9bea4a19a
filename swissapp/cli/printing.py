"""Rows of text, printed in columns."""

import unicodedata
from collections.abc import Sequence


def print_columns(title: str, rows: list[list[str]], text_columns: Sequence[int]) -> None:
    """Text is aligned to the left, and the other columns to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    lines = [title]
    for row in rows:
        cells = []
        for column, cell in enumerate(row):
            gap = " " * (widths[column] - _width(cell))
            cells.append(cell + gap if column in text_columns else gap + cell)
        lines.append("  ".join(cells).rstrip())
    print("\n".join(lines), end="\n\n")


def _width(text: str) -> int:
    """A terminal gives two places to a wide letter, such as a Japanese one."""
    if text.isascii():
        return len(text)
    wide_letters = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide_letters
