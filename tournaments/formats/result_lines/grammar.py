"""Every way in which one line can be read. Names hold hyphens and digits, so there may be several."""

import csv
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.results import FightResult
from tournaments.engine.rules import ByeKind, Rules
from tournaments.engine.tournament import Result
from tournaments.formats.roster.cells import BYE_WORD

LONGEST_LINE = 4 * MAX_NAME_LENGTH + 40  # two names with their clubs, and a result

_DASH = "[-‐‑–—−]"
_HALF = r"(?:½|1/2|0?[.,]5)"
_NUMBER = r"(?:\d{1,5}½|1/2|½|\d{1,5}(?:[.,]\d\d?)?|[.,]5)"
_FORFEIT = r"(?:by )?(?:forfeit|ff?|w/?o|walkover|def(?:ault)?|forfait|kampflos)\.?"
_RESULT = (
    rf"[(\[]?(?:(?P<a>{_NUMBER})(?P<marked>[fk])?(?P<spaced> )?(?:{_DASH}|:) ?(?P<b>{_NUMBER})"
    rf"(?(spaced)|(?:{_DASH}(?P<drawn>\d))?)(?P<forfeit>k|,? ?\(?{_FORFEIT}\)?)?"
    rf"|(?P<bouts_a>\d\d?)\((?P<points_a>\d\d?)\) ?{_DASH} ?(?P<bouts_b>\d\d?)\((?P<points_b>\d\d?)\)"
    rf"|(?P<signs>(?:\+|{_DASH}) ?[/:] ?(?:\+|{_DASH})|\+ ?{_DASH} ?{_DASH}?|{_DASH} ?{_DASH}? ?\+)"
    rf"|(?P<draw>=(?:{_DASH}=)?|½|1/2|drawn?|drew(?: with)?|tie|remis|tablas|nulle|hikiwake|引き分け))[)\]]?"
)
_RESULT_LAST = re.compile(rf"(?:[:,;]? |[:,;]){_RESULT}\.?$", re.IGNORECASE)
_RESULT_BETWEEN = re.compile(rf"(?=(?P<whole>(?:[,;]? |[,;]){_RESULT}(?:[,;]? |[,;])))", re.IGNORECASE)
_BEAT = re.compile(r" (?:beats?|def\.|defeated|defeats) ", re.IGNORECASE)
# From the surest to the least sure.
_VERSUS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r" (?:vs?\.?|versus|against|contre|contra|gegen) |対",
        rf" {_DASH}{{1,2}} ",
        r" [:/x×] |[–—;]",
        rf" ?{_DASH} ?",
        ",",
    )
]
_BOARD = re.compile(
    r"(?:(?:board|bd|table|game|match|brett|tisch|mesa)\.? ?\d{1,4}[.):]?|#?\d{1,4}(?:[.):]|(?=[ ,;]))|[-*•])"
    rf"[,;]? ?(?:{_DASH} )?",
    re.IGNORECASE,
)
_HEADING = re.compile(
    r"[\W_]*(?:(?:round|rd|r|runde|ronda|ronde|tour)\.? ?#?(\d{1,4})(?: ?(?:of|/) ?\d+)?"
    r"(?: results| pairings)?(?:[:,]? (?:\([^)]*\)|on [\d/.-]+))?"
    r"|(\d{1,4})(?:\.|st|nd|rd|th) ?(?:round|runde)|第?(\d{1,4})回戦)[\W_]*",
    re.IGNORECASE,
)
_RESULT_ALONE = re.compile(_RESULT, re.IGNORECASE)
_BYES: dict[ByeKind, str] = {
    "half": rf"(?:half|{_HALF})(?:[- ]?point)?[- ]bye|bye:? \(?{_HALF}(?:{_DASH}(?:0|{_HALF}))?\)?|hpb",
    "full": r"full(?:[- ]?point)?[- ]bye|fpb",
    "zero": rf"(?:zero|0)[- ]?point[- ]bye|zero bye|bye:? \(?0(?:{_DASH}0)?\)?|zpb|absent|not paired",
    "pairing": rf"(?:{BYE_WORD})(?::? \(?(?:[1-9](?:{_DASH}0)?|\+/?-?)\)?)?"
    rf"|(?:1{_DASH}0|\+/-) (?:{BYE_WORD})",
}
_TO_BYE = rf"(?:[:,;]? |[:,;]| {_DASH} | vs?\.? | (?:has|had|gets|got|takes|took|is) (?:an? |the )?)"
_BYE_LINES = [
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, words in _BYES.items()
    for pattern in (rf"(.+?){_TO_BYE}\(?(?:{words})\)?\.?", rf"(?:{words})(?::| {_DASH}| for| to)? (.+)")
]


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
    results = [cell for cell in cells if _RESULT_ALONE.fullmatch(cell)]
    names = [cell for cell in cells if cell not in results and not cell.isdecimal()]
    # A third text is a remark. As a cell it is refused, and does not pass as part of a name.
    return "\t".join(cells) if len(names) in (2, 3) and len(results) == 1 else line


def without_cells(line: str) -> str:
    """A row of a spreadsheet, where each side's score may have a cell of its own."""
    scored = re.sub(rf"\t({_NUMBER})\t(?:[-–:]\t)?({_NUMBER})(?=\t|$)", r"\t\1-\2", _with_tabs(line).strip())
    return " - ".join(cell for cell in scored.split("\t") if cell.strip() not in ("", "-", "–", "vs"))


def round_heading(line: str) -> int | None:
    match = _HEADING.fullmatch(line)
    return int(match[match.lastindex or 0]) if match else None


def parses(line: str, rules: Rules) -> Iterator[Parse]:
    """The likeliest first."""
    board = _BOARD.match(line)
    for text in (line[board.end() :], line) if board else (line,):
        byes = list(_byes(text))
        # "Eli - bye" is a fight only if a team of that name is listed.
        yield from (parse._replace(sure=parse.sure and not byes) for parse in _fights(text, rules))
        yield from byes


def _is_pairing(text: str) -> bool:
    return any(pattern.search(text) for pattern in _VERSUS[:2])


def _byes(text: str) -> Iterator[Parse]:
    for kind, pattern in _BYE_LINES:
        if match := pattern.fullmatch(text):
            yield Parse((match[1],), bye=kind, sure=not _is_pairing(match[1]))


def _fights(text: str, rules: Rules) -> Iterator[Parse]:
    last = _RESULT_LAST.search(text)
    if last:
        players, fight_result = text[: last.start()].rstrip(" -"), _verdict(last, rules)
        yield from _pairs(players, fight_result)
        for match in _BEAT.finditer(players):
            if fight_result.result == "a":
                yield Parse((players[: match.start()], players[match.end() :]), fight_result)
    for match in _RESULT_BETWEEN.finditer(text):
        names = text[: match.start()].rstrip(" -"), text[match.end("whole") :].lstrip(" -")
        yield Parse(names, _verdict(match, rules), sure=not any(map(_is_pairing, names)))
    for match in _BEAT.finditer(text):
        yield Parse((text[: match.start()], text[match.end() :]), FightResult("a"), sure=not last)
    for parse in _pairs(text.removesuffix(" *"), FightResult()):
        # A mistyped result must not pass as part of a new name.
        yield parse._replace(sure=parse.sure and not re.search(r"[\d½+?:=]", text))


def _pairs(text: str, fight_result: FightResult) -> Iterator[Parse]:
    sure = True
    for pattern in _VERSUS:
        matches = list(pattern.finditer(text))
        for match in matches:
            names = text[: match.start()].strip(), text[match.end() :].strip()
            yield Parse(names, fight_result, sure=sure and len(matches) == 1)
        sure = sure and not matches


def _verdict(match: re.Match[str], rules: Rules) -> FightResult:
    if match["draw"]:
        return FightResult("draw")
    if signs := match["signs"]:
        return FightResult("a" if signs[0] == "+" else "b" if signs[-1] == "+" else "neither", forfeit=True)
    if match["bouts_a"]:
        return _kendo_verdict(match)
    a, b = (Decimal(re.sub("1/2|½", ".5", match[side]).replace(",", ".")) for side in "ab")
    result: Result = "a" if a > b else "b" if b > a else "draw"
    one_game = rules.scoring == "boards" and rules.team_size == 1
    if match["forfeit"] or match["marked"] or (one_game and not a + b):
        return FightResult("neither" if not a + b else result, forfeit=True)
    if a + b == Decimal("0.5") and one_game:
        return FightResult("draw", score=(a, b))  # Half a point wins nothing, so the engine refuses this.
    if a + b == 1 and (a == b or one_game):
        return FightResult(result)  # These are the points, not a score.
    return FightResult(result, score=(a, b), drawn_games=int(match["drawn"] or 0))


def _kendo_verdict(match: re.Match[str]) -> FightResult:
    """3(3)-2(4): bouts count before points, and the points are the score."""
    a, b = ((int(match[f"bouts_{side}"]), Decimal(match[f"points_{side}"])) for side in "ab")
    return FightResult("a" if a > b else "b" if b > a else "draw", score=(a[1], b[1]))
