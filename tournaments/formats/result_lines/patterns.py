"""The regular expressions of a result line. They match text whose spaces are already single."""

import re

from tournaments.engine.rules import ByeKind
from tournaments.formats.roster.cells import BYE_WORD


def _any_case(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def _verbose(pattern: str) -> re.Pattern[str]:
    """A space that is meant is written `[ ]`, also in the parts that the pattern is built from."""
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


_DASH = "[-‐‑–—−]"
_HALF = r"(?:½|1/2|0?[.,]5)"
_NUMBER = r"(?:\d{1,5}½|1/2|½|\d{1,5}(?:[.,]\d\d?)?|[.,]5)"

# Results

_FORFEIT = r"(?:by[ ])? (?: forfeit | ff? | w/?o | walkover | def(?:ault)? | forfait | kampflos ) \.?"
_SCORE = rf"""
    (?P<a>{_NUMBER}) (?P<marked>[fk])?                  # 1F-0F is a forfeit
    (?P<spaced>[ ])? (?:{_DASH}|:) [ ]?
    (?P<b>{_NUMBER})
    (?(spaced) | (?: {_DASH} (?P<drawn>\d) )? )         # 2-1-1 has a drawn game, but only without spaces
    (?P<forfeit> k | ,? [ ]? \(? {_FORFEIT} \)? )?
"""
_KENDO_SCORE = rf"""
    (?P<bouts_a>\d\d?) \( (?P<points_a>\d\d?) \)        # 3(3)-2(4)
    [ ]? {_DASH} [ ]?
    (?P<bouts_b>\d\d?) \( (?P<points_b>\d\d?) \)
"""
_SIGNS = rf"""
    (?P<signs>
        (?:\+|{_DASH}) [ ]? [/:] [ ]? (?:\+|{_DASH})    # +/- and -:-
      | \+ [ ]? {_DASH} [ ]? {_DASH}?                   # +- and + - -
      | {_DASH} [ ]? {_DASH}? [ ]? \+                   # -+ and - - +
    )
"""
_DRAW = rf"""
    (?P<draw>
        =(?:{_DASH}=)? | ½ | 1/2
      | drawn? | drew(?:[ ]with)? | tie | remis | tablas | nulle | hikiwake | 引き分け
    )
"""
_RESULT = rf"[(\[]? (?: {_SCORE} | {_KENDO_SCORE} | {_SIGNS} | {_DRAW} ) [)\]]?"
_BESIDE_A_RESULT = "(?: [,;]?[ ] | [,;] )"

RESULT_ALONE = _verbose(_RESULT)
RESULT_LAST = _verbose(rf"(?: [:,;]?[ ] | [:,;] ) {_RESULT} \.? $")
# As a lookahead, so that matches may overlap.
RESULT_BETWEEN = _verbose(f"(?= (?P<whole> {_BESIDE_A_RESULT} {_RESULT} {_BESIDE_A_RESULT} ) )")
SCORE_IN_TWO_CELLS = re.compile(rf"\t(?P<a>{_NUMBER})\t(?:[-–:]\t)?(?P<b>{_NUMBER})(?=\t|$)")
TRACE_OF_A_RESULT = re.compile(r"[\d½+?:=]")

# Between two names

BEAT = _any_case(r" (?:beats?|def\.|defeated|defeats) ")
SURELY_VERSUS = [
    _any_case(r" (?:vs?\.?|versus|against|contre|contra|gegen) |対"),
    _any_case(rf" {_DASH}{{1,2}} "),
]
# From the surest to the least sure.
VERSUS = [
    *SURELY_VERSUS,
    _any_case(r" [:/x×] |[–—;]"),
    _any_case(rf" ?{_DASH} ?"),
    _any_case(","),
]

# Before a line, and above a round

BOARD = _verbose(
    rf"""
    (?: (?: board | bd | table | game | match | brett | tisch | mesa ) \.? [ ]? \d{{1,4}} [.):]?
      | \#? \d{{1,4}} (?: [.):] | (?=[ ,;]) )           # a number alone
      | [-*•]                                           # a bullet
    )
    [,;]? [ ]? (?:{_DASH}[ ])?
    """
)
HEADING = _verbose(
    r"""
    [\W_]*
    (?: (?: round | rd | r | runde | ronda | ronde | tour ) \.? [ ]? \#? (?P<number>\d{1,4})
        (?: [ ]? (?:of|/) [ ]? \d+ )?                           # Round 2 of 5
        (?: [ ]results | [ ]pairings )?
        (?: [:,]? [ ] (?: \([^)]*\) | on[ ][\d/.-]+ ) )?        # a remark in brackets, or a date
      | (?P<ordinal>\d{1,4}) (?: \. | st | nd | rd | th ) [ ]? (?: round | runde )
      | 第? (?P<japanese>\d{1,4}) 回戦
    )
    [\W_]*
    """
)

# Byes

_BYES: dict[ByeKind, str] = {
    "half": rf"""
          (?: half | {_HALF} ) (?:[- ]?point)? [- ] bye
        | bye:? [ ] \(? {_HALF} (?: {_DASH} (?:0|{_HALF}) )? \)?        # bye (½), bye ½-0
        | hpb
    """,
    "full": r"full (?:[- ]?point)? [- ] bye | fpb",
    "zero": rf"""
          (?: zero | 0 ) [- ]? point [- ] bye
        | zero[ ]bye
        | bye:? [ ] \(? 0 (?:{_DASH}0)? \)?                             # bye (0), bye 0-0
        | zpb | absent | not[ ]paired
    """,
    "pairing": rf"""
          (?:{BYE_WORD}) (?: :? [ ] \(? (?: [1-9](?:{_DASH}0)? | \+/?-? ) \)? )?    # bye, bye 1-0, bye (+)
        | (?: 1{_DASH}0 | \+/- ) [ ] (?:{BYE_WORD})                                 # 1-0 bye
    """,
}
_NAME_TO_BYE = rf"""
    (?: [:,;]?[ ] | [:,;]
      | [ ]{_DASH}[ ]
      | [ ]vs?\.?[ ]
      | [ ] (?: has | had | gets | got | takes | took | is ) [ ] (?: an?[ ] | the[ ] )?
    )
"""
_BYE_TO_NAME = f"(?: : | [ ]{_DASH} | [ ]for | [ ]to )? [ ]"


def _bye_lines() -> list[tuple[ByeKind, re.Pattern[str]]]:
    lines = []
    for kind, words in _BYES.items():
        name_first = _verbose(rf"(?P<name>.+?) {_NAME_TO_BYE} \(? (?:{words}) \)? \.?")
        name_last = _verbose(f"(?:{words}) {_BYE_TO_NAME} (?P<name>.+)")
        lines += [(kind, name_first), (kind, name_last)]
    return lines


BYE_LINES = _bye_lines()
