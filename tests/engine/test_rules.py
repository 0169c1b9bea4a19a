import pytest

from tournaments.engine.rules import automatic_rounds


@pytest.mark.parametrize(
    ("teams", "rounds"), [(0, 1), (2, 1), (3, 2), (6, 3), (8, 3), (9, 4), (16, 4), (300, 9)]
)
def test_automatic_rounds_are_enough_to_find_a_winner(teams, rounds):
    assert automatic_rounds(teams) == rounds
