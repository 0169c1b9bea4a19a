import pytest

from tests.formats.result_lines.samples import FIVE, tournament_of
from tournaments.engine.tournament import Bye
from tournaments.formats.result_lines import read_result_lines, read_with_questions

MISSPELT = "Round 1\nAna - Dee 1-0\nBen - Cy 1-0\nRound 2\nAna - Ben 1-0\nDea - Cy 1-0"


@pytest.mark.parametrize("tournament", [tournament_of(), tournament_of("Ana", "Dee", "Ben", "Cy")])
def test_a_name_that_may_be_misspelt_is_a_question_with_two_ways_through(tournament):
    _, [question] = read_with_questions(MISSPELT, tournament, {})
    assert (str(question.text), question.answer) == ("Who is “Dea” in round 2?", "")
    same, other = question.choices

    merged, questions = read_with_questions(MISSPELT, tournament, {question.key: same})
    assert merged.rounds == read_result_lines(MISSPELT.replace("Dea", "Dee"), tournament).rounds
    assert (len(merged.teams), [each.answer for each in questions]) == (4, [same])

    apart, questions = read_with_questions(MISSPELT, tournament, {question.key: other})
    assert (len(apart.teams), [each.key for each in questions[1:]]) == (5, ["bye-1", "bye-2"])


def test_similar_names_in_one_round_and_written_byes_raise_no_question():
    assert read_with_questions("Dee - Dea 1-0\nDeb bye\nDeb - Dee 1-0\nDea bye", tournament_of(), {})[1] == []


@pytest.mark.parametrize(
    ("answer", "byes", "is_answered"),
    [("team-Eli", (Bye(5),), True), ("none", (), True), ("team-Ana", (), False)],
)
def test_a_bye_that_was_not_written_is_a_question(answer, byes, is_answered):
    tournament, [question] = read_with_questions("Ana - Dee 1-0\nBen - Cy 1-0", FIVE, {"bye-1": answer})
    assert (tournament.rounds[0].byes, bool(question.answer)) == (byes, is_answered)
