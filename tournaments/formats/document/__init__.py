"""The tournament document: backup, exchange format and test fixture."""

from tournaments.formats.document.reader import read_document
from tournaments.formats.document.writer import write_document

__all__ = ["read_document", "write_document"]
