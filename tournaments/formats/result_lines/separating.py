"""Results that were pasted where names were asked for.

The text is cut above the first line that could begin results: a heading, a fight or a bye. The cut holds if
at least two lines stand above it and the rest reads as results. Otherwise the text is all one or all the other.
"""

from tournaments.engine.rules import Rules
from tournaments.formats.decoding import lines_of
from tournaments.formats.result_lines.grammar import (
    LONGEST_LINE,
    parses,
    round_heading,
    without_cells,
)
from tournaments.formats.roster.other_content import ResultsGiven, is_column_headings, refuse_other_content


def names_and_results(text: str) -> tuple[str, str]:
    """The text in two parts, of which either may be empty. A list of names may stand above the results."""
    lines = lines_of(text)
    start = next((index for index, line in enumerate(lines) if _may_begin_results(line)), 0)
    names_above = sum(any(map(str.isalnum, line)) for line in lines[:start])
    # One line is no list. It stays with the results, whose reader says what is wrong with it.
    if names_above > 1 and _are_results(lines[start:]):
        return "\n".join(lines[:start]), "\n".join(lines[start:])
    if _are_results(lines):
        return "", text
    return text, ""


def _may_begin_results(written: str) -> bool:
    line = without_cells(written[:LONGEST_LINE])
    if round_heading(line) is not None or is_column_headings(written):
        return True
    is_bye = any(len(parse.names) == 1 for parse in parses(line, Rules()))
    return is_bye or _are_results([written])


def _are_results(lines: list[str]) -> bool:
    unquoted = [line.replace('"', "") if line.startswith('"') else line for line in lines]
    try:
        refuse_other_content(unquoted)
    except ResultsGiven:
        return True
    return False
