"""FIDE's tournament report file: TRF16, the TRFx extensions and the records of 2026."""

from tournaments.formats.trf.reader import read_trf
from tournaments.formats.trf.writer import write_trf

__all__ = ["read_trf", "write_trf"]
