"""Every way in which one line can be read. Names hold hyphens and digits, so there may be several.

Nothing here knows who is entered. A line is cut at every place where it could be, and the caller takes the
first reading whose names it knows. They come in this order: the result last ("Ana - Dee 1-0"), the result
between the names ("Ana 1-0 Dee"), a verb ("Ana beat Dee"), no result ("Ana - Dee"), and a bye. What looks like
a board number is first left off, and then tried as part of the name.

A reading is "sure" if the names part at the surest sign that the line has, and it has that sign only once. So
"Jean-Luc - Dee" is surely Jean-Luc against Dee. Only a sure reading may bring in a name that is not listed.
"""

import csv
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.results import FightResult
from tournaments.engine.rules import ByeKind, Rules
from tournaments.engine.tournament import Result
from tournaments.formats.result_lines import patterns

LONGEST_LINE = 4 * MAX_NAME_LENGTH + 40  # two names with their clubs, and a result


class Parse(NamedTuple):
    names: tuple[str, ...]  # two for a fight, one for a bye
    fight_result: FightResult = FightResult()
    bye: ByeKind = "pairing"
    sure: bool = True  # enough to learn new names from


def _with_tabs(line: str) -> str:
    """A CSV row of two names and a result. Any other line is left alone, as its commas may be in names."""
    if len(line) > LONGEST_LINE or _is_pairing(line) or re.search(r"\t|\d,5\b", line):
        return line
    [row] = csv.reader([line], delimiter=";" if ";" in line else ",", skipinitialspace=True)
    cells = [cell.strip() for cell in row if cell.strip()]
    results = [cell for cell in cells if patterns.RESULT_ALONE.fullmatch(cell)]
    names = [cell for cell in cells if cell not in results and not cell.isdecimal()]
    # A third text is a remark. As a cell it is refused, and does not pass as part of a name.
    return "\t".join(cells) if len(names) in (2, 3) and len(results) == 1 else line


def without_cells(line: str) -> str:
    """A row of a spreadsheet, where each side's score may have a cell of its own."""
    row = _with_tabs(line).strip()
    cells = patterns.SCORE_IN_TWO_CELLS.sub(r"\t\g<a>-\g<b>", row).split("\t")
    return " - ".join(cell for cell in cells if cell.strip() not in ("", "-", "–", "vs"))


def round_heading(line: str) -> int | None:
    match = patterns.HEADING.fullmatch(line)
    if match is None:
        return None
    return int(match["number"] or match["ordinal"] or match["japanese"])


def parses(line: str, rules: Rules) -> Iterator[Parse]:
    """The likeliest first."""
    board = patterns.BOARD.match(line)
    texts = [line[board.end() :], line] if board else [line]
    for text in texts:
        byes = list(_byes(text))
        for parse in _fights(text, rules):
            # "Eli - bye" is a fight only if a team of that name is listed.
            yield parse._replace(sure=False) if byes else parse
        yield from byes


def _is_pairing(text: str) -> bool:
    return any(pattern.search(text) for pattern in patterns.SURELY_VERSUS)


def _byes(text: str) -> Iterator[Parse]:
    for kind, pattern in patterns.BYE_LINES:
        match = pattern.fullmatch(text)
        if match:
            name = match["name"]
            yield Parse((name,), bye=kind, sure=not _is_pairing(name))


def _fights(text: str, rules: Rules) -> Iterator[Parse]:
    last = patterns.RESULT_LAST.search(text)
    if last:
        players = text[: last.start()].rstrip(" -")
        fight_result = _fight_result(last, rules)
        yield from _pairs(players, fight_result)
        if fight_result.result == "a":
            for names in _winner_and_loser(players):
                yield Parse(names, fight_result)

    for match in patterns.RESULT_BETWEEN.finditer(text):
        first = text[: match.start()].rstrip(" -")
        second = text[match.end("whole") :].lstrip(" -")
        sure = not (_is_pairing(first) or _is_pairing(second))
        yield Parse((first, second), _fight_result(match, rules), sure=sure)

    for names in _winner_and_loser(text):
        yield Parse(names, FightResult("a"), sure=not last)

    for parse in _pairs(text.removesuffix(" *"), FightResult()):
        # A mistyped result must not pass as part of a new name.
        yield parse._replace(sure=parse.sure and not patterns.TRACE_OF_A_RESULT.search(text))


def _winner_and_loser(text: str) -> Iterator[tuple[str, str]]:
    for match in patterns.BEAT.finditer(text):
        yield text[: match.start()], text[match.end() :]


def _pairs(text: str, fight_result: FightResult) -> Iterator[Parse]:
    sure = True
    for pattern in patterns.VERSUS:
        matches = list(pattern.finditer(text))
        for match in matches:
            names = text[: match.start()].strip(), text[match.end() :].strip()
            yield Parse(names, fight_result, sure=sure and len(matches) == 1)
        sure = sure and not matches


def _fight_result(match: re.Match[str], rules: Rules) -> FightResult:
    if match["draw"]:
        return FightResult("draw")
    if match["signs"]:
        return _forfeit_by_signs(match["signs"])
    if match["bouts_a"]:
        return _kendo_result(match)
    return _scored_result(match, rules)


def _forfeit_by_signs(signs: str) -> FightResult:
    if signs.startswith("+"):
        return FightResult("a", forfeit=True)
    if signs.endswith("+"):
        return FightResult("b", forfeit=True)
    return FightResult("neither", forfeit=True)


def _scored_result(match: re.Match[str], rules: Rules) -> FightResult:
    a, b = _number(match["a"]), _number(match["b"])
    total = a + b
    result = _leader(a - b)
    one_game = rules.scoring == "boards" and rules.team_size == 1
    if match["forfeit"] or match["marked"] or (one_game and not total):
        return FightResult(result if total else "neither", forfeit=True)
    if total == Decimal("0.5") and one_game:
        return FightResult("draw", score=(a, b))  # Half a point wins nothing, so the engine refuses this.
    if total == 1 and (a == b or one_game):
        return FightResult(result)  # These are the points, not a score.
    return FightResult(result, score=(a, b), drawn_games=int(match["drawn"] or 0))


def _kendo_result(match: re.Match[str]) -> FightResult:
    """3(3)-2(4): bouts count before points, and the points are the score."""
    lead_in_bouts = int(match["bouts_a"]) - int(match["bouts_b"])
    points_a, points_b = Decimal(match["points_a"]), Decimal(match["points_b"])
    result = _leader(lead_in_bouts or points_a - points_b)
    return FightResult(result, score=(points_a, points_b))


def _number(written: str) -> Decimal:
    return Decimal(written.replace("1/2", ".5").replace("½", ".5").replace(",", "."))


def _leader(lead_of_a: Decimal | int) -> Result:
    if lead_of_a > 0:
        return "a"
    if lead_of_a < 0:
        return "b"
    return "draw"
