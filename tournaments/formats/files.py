"""Any file that holds a tournament, known by its content and not by its name.

Each reader is imported when it is needed, so that the command line starts quickly.
"""

import re
from typing import Literal

from tournaments.engine.limits import MAX_FILE_BYTES, MAX_NAME_LENGTH
from tournaments.engine.rules import Rules
from tournaments.engine.text import clean_text
from tournaments.engine.tournament import TournamentState
from tournaments.formats.decoding import decoded
from tournaments.formats.reading import Reading, is_workbook

# Loose on purpose: a damaged document or TRF file must be refused as one, and not pass as a list of names.
_DOCUMENT = re.compile(
    rb"""\A\s*(?:
        \{ (?!\\rtf)                            # an object, but not an RTF file
      | \[ \s* (?:                              # a list, but not "[1] Ana":
            [\[\]{"]                            #   of lists, objects or strings, or empty
          | \d+ \s* [,\]] \s* (?:\d|\Z)         #   of numbers
          | \Z                                  #   cut off
        )
    )""",
    re.VERBOSE,
)
_DOCUMENT_KEY = re.compile(rb'"(?:format|rules|teams|rounds|fights|name)" ?:')
_TRF_RECORD = re.compile(
    rb"""[\r\n][ \t]{0,9}(?:
        # A player's line in its columns
        001 [ ] [ \d]{3}\d [ ] [^\r\n]{0,5} [ ] [^\r\n]{0,33} [ ]{2}
        # One out of its columns, with a game or with points
      | 001 [ \t]{1,9} \d{1,4} [ \t] [^\r\n]{0,200} [ \t]
        (?: \d+ [ \t] [wb] [ \t] [-+=01] | \d+\.\d (?![^\s]) )
        # The number of rounds
      | XXR [ ] \d{1,3} (?![^\s])
        # The name, and another header below it
      | 012 [ ] [^\r\n]{0,200} [\r\n]{1,4} (?:0[2-9]2|1\d2) \b
    )""",
    re.VERBOSE,
)


def kind_of(data: bytes) -> Literal["document", "trf", "roster"]:
    if is_workbook(data):
        return "roster"
    # Only ASCII matters here, and this is what is left of it in any Unicode encoding.
    letters = data[:MAX_FILE_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if _DOCUMENT.match(letters) or _DOCUMENT_KEY.search(letters):
        return "document"
    return "trf" if _TRF_RECORD.search(b"\n" + letters) else "roster"


def read_file(data: bytes, name: str, encoding: str = "", sheet: str = "") -> Reading:
    """`name` names the tournament when the file is a roster, which has no name of its own."""
    document = document_in(data, encoding)
    if document:
        from tournaments.formats.document import read_document

        return Reading(read_document(document), [])
    if kind_of(data) == "trf":
        from tournaments.formats.trf import read_trf

        return read_trf(data, encoding)
    return _read_roster(data, name, encoding, sheet)


def document_in(data: bytes, encoding: str = "") -> bytes | None:
    """The tournament document as Unicode, if the file is one. No code page is assumed for it."""
    if kind_of(data) != "document":
        return None
    return decoded(data, encoding).encode(errors="replace") if encoding else data


def _read_roster(data: bytes, name: str, encoding: str, sheet: str) -> Reading:
    from tournaments.engine.lookalikes import lookalikes_among
    from tournaments.engine.seeding import seeded
    from tournaments.formats.roster import guess_layout, read_roster, sheet_from_file

    source = sheet_from_file(data, encoding, sheet)
    roster = read_roster(source.grid, guess_layout(source.grid))
    notes = [
        *source.notes,
        *(repeat.message for repeat in roster.repeats),
        *(doubt.message for doubt in roster.doubts),
        *(pair.message for pair in lookalikes_among(roster.teams)),
    ]
    rules = Rules()
    teams = [team._replace(id=number) for number, team in enumerate(roster.teams, 1)]
    title = clean_text(name[:MAX_NAME_LENGTH])
    return Reading(TournamentState(name=title, rules=rules, teams=seeded(teams, rules)), notes)
