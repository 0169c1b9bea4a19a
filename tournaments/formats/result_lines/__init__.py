"""Results so far, as lines that somebody typed or pasted.

patterns      the regular expressions: results, byes, round headings, and what stands between two names
grammar       every way in which one line can be read
names         which team a typed name means
rounds        chooses a reading for each line, and gathers the lines into rounds
questions     asks about misspelt names and unwritten byes
separating    tells the results from a list of names pasted above them
"""

from tournaments.formats.result_lines.questions import Question, read_with_questions
from tournaments.formats.result_lines.rounds import read_result_lines
from tournaments.formats.result_lines.separating import names_and_results

__all__ = ["Question", "names_and_results", "read_result_lines", "read_with_questions"]
