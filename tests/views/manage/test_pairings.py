from tests.made_up import (
    A,
    B,
    C,
    D,
    closed,
    new_tournament,
    pairs,
    with_rounds,
)
from tests.pages import HTMX, stored, text


def test_a_warning_of_the_checker_must_be_overridden_and_an_impossible_round_cannot_be(organiser, store):
    tournament = store(closed(with_rounds(new_tournament(4), "A>B C>D")))
    url, rematch = f"{tournament.manage_url}rounds/2/edit/", {"form": "whole", "whole-lines": "a - b\nC vs D"}
    assert "A and B have met before" in text(organiser.post(url, rematch, headers=HTMX))
    assert organiser.post(url, rematch).status_code == 422
    doubled = organiser.post(url, {"form": "whole", "whole-lines": "A - B\nC - A\nD", "confirm": "on"})
    assert "more than once: A" in text(doubled)
    assert "Line 2: “Q” is not on the list" in text(
        organiser.post(url, {"form": "whole", "whole-lines": "A - B\nC - Q"})
    )
    assert pairs(stored(tournament)) == [(A, C), (B, D)]
    organiser.post(url, rematch | {"confirm": "on"})
    organiser.post(url, {"form": "swap", "flip": "3-4"})
    assert pairs(stored(tournament)) == [(A, B), (D, C)]
