"""Text that somebody may give in place of a list of names, and that would pass for one.

The first 200 lines are looked at. One line of PGN makes the text chess games. It is results if at least half
of its lines, round headings aside, have two names with a score or with a word such as "beat". A first line that
heads both names and clubs or ratings overrules that, since a list of players may show records such as 3-1.
"""

import re
from itertools import islice

from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.roster.headings import role_of

_SAMPLED_LINES = 200
_LONGEST_LINE = 300
_PGN_TAG = re.compile(r'\[(?:Event|Site|Date|Round|White|Black|Result|FEN) "[^"]*"\]')
_PGN_MOVES = re.compile(r"1\. ?(?:[a-h][34]|N[acfh]3) \S+ 2\. ?\S")
# One or two digits a side, so that neither a date nor a DWZ such as 1850-42 is a score.
_SCORE = r"(?:\d{0,2}½|1/2|\d{1,2}(?:[.,]5|\(\d{1,2}\))?)"
_RESULT = re.compile(
    rf"""
    [\s,;:(]
    (?P<result>
        {_SCORE} [ ]? [-–—:] [ ]? {_SCORE} (?:-\d)?     # 2-1, or 2-1-0 with drawn games
      | \+[/:]- | -[/:]\+                               # a forfeit
    )
    (?: [\s,;).] | $ )
    """,
    re.VERBOSE,
)
_JOINT = r"(?: [-–—] | vs?\.? |[–—\t,;])"
_BETWEEN_NAMES = re.compile(rf"\w\W{{0,2}}{_JOINT}\W{{0,2}}\w", re.IGNORECASE)
_VERSUS = re.compile(r"\S (?:vs\.?|versus|beats?|defeated|defeats) \S")
_ROUND_WORD = "(?:round|runde|ronda|ronde)"
_ROUND_HEADING = re.compile(rf"\W*(?:{_ROUND_WORD} ?\d{{1,2}}|第?\d{{1,2}}回戦)\W*", re.IGNORECASE)
_RESULT_WORD = "(?:result(?:ado)?|résultat|ergebnis|結果)"
_RESULT_COLUMN = re.compile(rf'(?:^|[\t,;]) ?"?{_RESULT_WORD}"? ?(?:[\t,;]|$)', re.IGNORECASE)
_ONE_GAME = re.compile(r"1\W+0|0\W+1|(½|1/2|0[.,]5)\W+\1")
_LETTER = re.compile(r"[^\W\d_]")


class ResultsGiven(Refusal):
    """The text holds results, which `formats.result_lines` may be able to read."""


def refuse_other_content(lines: list[str]) -> None:
    filled = filter(None, map(str.strip, lines))
    sample = [line[:_LONGEST_LINE] for line in islice(filled, _SAMPLED_LINES)]
    if any(_PGN_TAG.match(line) or _PGN_MOVES.match(line) for line in sample):
        raise Refusal(
            gettext_noop("These are chess games in PGN, not a list of names. Give one name on each line.")
        )
    if _are_results(sample) and not _has_roster_header(sample):
        raise ResultsGiven(
            gettext_noop("These are results or pairings, not a list of names. Give one name on each line.")
        )


def is_column_headings(line: str) -> bool:
    return bool(_RESULT_COLUMN.search(line)) and not re.search(r"[\d½]", line)


def _has_roster_header(lines: list[str]) -> bool:
    roles = {role_of(cell) for cell in re.split(r"[\t;,|]", lines[0])}
    return bool(roles & {"name", "last_name", "team"}) and bool(roles & {"club", "rating"})


def _are_results(lines: list[str]) -> bool:
    headings = sum(bool(_ROUND_HEADING.fullmatch(line)) for line in lines)
    if headings:
        # Under "Round 1", two names to a line are a pairing even without a result.
        fights = sum(_is_result(line) or " - " in line or " – " in line for line in lines)
    else:
        has_result_column = bool(lines) and is_column_headings(lines[0])
        fights = sum(_is_result(line, has_result_column) for line in lines)
    return fights > 0 and 2 * fights >= len(lines) - headings


def _is_result(line: str, has_result_column: bool = False) -> bool:
    """Two names and nothing else around a result. A table of players may hold a record such as 3-1."""
    if _VERSUS.search(line):
        return True
    result = _RESULT.search(line)
    if result is None:
        return False
    before, after = line[: result.start()], line[result.end() :]
    if not _LETTER.search(before):
        return False
    is_no_record = has_result_column or _ONE_GAME.fullmatch(result["result"])
    # After what is surely a result there may be a remark.
    texts = _count_texts(before if is_no_record else line)
    is_table_row = texts > 2 and " - " not in before
    return not is_table_row and bool(_LETTER.search(after) or _BETWEEN_NAMES.search(before))


def _count_texts(line: str) -> int:
    return sum(bool(_LETTER.search(cell)) for cell in re.split(r"[\t;,]", line))
