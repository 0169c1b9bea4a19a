from decimal import Decimal

from tests.made_up import (
    A,
    new_tournament,
    points,
    with_rounds,
)
from tests.pages import stored, text


def test_a_penalty_shows_in_the_standings_and_in_the_history(organiser, store):
    tournament = store(with_rounds(new_tournament(4), "A>B C>D"))
    organiser.post(
        f"{tournament.manage_url}teams/1/",
        {"form": "adjust", "adjust-points": "-½", "adjust-reason": "Phone rang"},
    )
    assert "A −0.5 2.5" in text(organiser.get(tournament.get_absolute_url()))
    assert "A was given -0.5: Phone rang" in text(organiser.get(f"{tournament.manage_url}history/"))
    organiser.post(
        f"{tournament.manage_url}teams/1/",
        {"form": "lift", "lift-round": 1, "lift-points": "-0.5", "lift-reason": "Phone rang"},
    )
    assert points(stored(tournament))[A] == Decimal(3)
