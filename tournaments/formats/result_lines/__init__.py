"""Results so far, as lines that somebody typed or pasted."""

from tournaments.formats.result_lines.questions import Question, read_with_questions
from tournaments.formats.result_lines.rounds import read_result_lines
from tournaments.formats.result_lines.separating import names_and_results

__all__ = ["Question", "names_and_results", "read_result_lines", "read_with_questions"]
