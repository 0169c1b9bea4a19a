import pytest

from tournaments.engine.pairing.dutch.colours import Strength, colour_of_higher, preference


@pytest.mark.parametrize(
    ("history", "colour", "strength"),
    [
        ("", None, Strength.NONE),
        ("ab", "a", Strength.MILD),
        ("aba", "b", Strength.STRONG),
        ("aabb", "a", Strength.ABSOLUTE),
        ("aaba", "b", Strength.ABSOLUTE),
        ("aaaabb", "b", Strength.ABSOLUTE),
        ("bbbbaa", "a", Strength.ABSOLUTE),
    ],
)
def test_the_preference_follows_from_the_colours_played(history, colour, strength):
    assert preference(history) == (colour, strength)


@pytest.mark.parametrize(
    ("higher", "lower", "colour"),
    [
        pytest.param("a", "b", "b", id="both are granted"),
        pytest.param("", "ab", "b", id="no preference yields"),
        pytest.param("ab", "b", "b", id="the stronger wins"),
        pytest.param("aabb", "babb", "b", id="the wider difference wins"),
        pytest.param("baab", "abab", "b", id="the latest difference alternates"),
        pytest.param("ab", "baab", "a", id="the higher ranked wins"),
        pytest.param("", "", None, id="the pairing number is left to decide"),
    ],
)
def test_the_first_rule_that_decides_gives_the_colour(higher, lower, colour):
    assert colour_of_higher(higher, lower) == colour
