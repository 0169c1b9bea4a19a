"""FIDE's tournament report file: TRF16, the TRFx extensions and the records of 2026.

Each line is a record, known by its first three characters, and its fields stand in fixed columns.

    reader         takes a file through the steps below
    players        reads record 001: a player, and a cell for each round
    records        reads every other record
    settings       makes the rules from the records, and infers those that are missing
    rounds         joins the players' cells into games, and numbers the boards
    odd_results    fits in ½–0 and 0–0, which the engine has no result for
    totals         makes the results add up to the totals that the file states
    writer         writes a file
    fields         what reading and writing share
"""

from tournaments.formats.trf.reader import read_trf
from tournaments.formats.trf.writer import write_trf

__all__ = ["read_trf", "write_trf"]
