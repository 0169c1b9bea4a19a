import pytest

from tests.formats.result_lines.samples import EVENING
from tournaments.formats.result_lines import names_and_results


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        (EVENING, ("", EVENING)),
        ('"Ana","Ben","1-0"', ("", '"Ana","Ben","1-0"')),
        ("Ana\nBen\nCy\nCy bye\nAna - Ben 1-0", ("Ana\nBen\nCy", "Cy bye\nAna - Ben 1-0")),
        ("Ana - Cork\nBen - Köln\nTom Bye", ("Ana - Cork\nBen - Köln\nTom Bye", "")),
        (
            "Ana\tCork\t1850\t1990\nBen\tKöln\t1700\t1985",
            ("Ana\tCork\t1850\t1990\nBen\tKöln\t1700\t1985", ""),
        ),
    ],
)
def test_results_are_told_from_names(text, parts):
    assert names_and_results(text) == parts
