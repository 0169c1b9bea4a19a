import pytest

from tests.formats.roster.samples import facts, roster_of
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.roster import (
    ResultsGiven,
)


@pytest.mark.parametrize(
    "text",
    [
        "Round 1\nAna - Dee 1-0\nBen - Eli ½-½\nCy bye\nRound 2\nAna - Ben 0-1",
        "1. Ana 1-0 Dee\n2. Ben 0:1 Cy",
        "Ana vs Dee\nBen beat Cy",
        "Round 1\nAna - Dee\nBen - Cy",
        "White\tBlack\tResult\nAna\tDee\t1-0\nBen\tCy\t1/2-1/2",
        "Ruiz, Ana - Lee, Bo +/-",
    ],
)
def test_results_are_not_taken_for_names(text):
    with pytest.raises(ResultsGiven):
        roster_of(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ana - Leeds\nBen - York",
        "Ana 1850-42\nBen 1700-3",
        "Name,Club,Record\nAna,Leeds,3-1\nBen,York,2-2",
        "Ana 3-1\nBen 2-2",
    ],
)
def test_names_with_dashes_and_figures_are_not_taken_for_results(text):
    assert len(facts(text)) == 2


@pytest.mark.parametrize("text", ['[Event "Open"]\n[White "Ana"]\n\n1. e4 e5 1-0', "1. e4 e5 2. Nf3 Nc6 1-0"])
def test_chess_games_are_refused_as_such(text):
    with pytest.raises(Refusal, match="PGN"):
        roster_of(text.encode())
