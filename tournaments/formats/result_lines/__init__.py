"""Results so far, as lines that somebody typed or pasted."""

from tournaments.formats.result_lines.rounds import read_result_lines

__all__ = ["read_result_lines"]
