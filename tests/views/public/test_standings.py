"""The standings and the bracket."""

from dataclasses import replace
from decimal import Decimal

from tests.made_up import A, B, D, enter, played, started, swiss
from tests.made_up_sheets import semi_finals
from tests.pages import text
from tournaments.engine.actions.results import correct_result
from tournaments.engine.results import FightResult
from tournaments.engine.tournament import Adjustment


def test_long_standings_are_paged_and_earlier_rounds_can_be_seen(client, store):
    home = store(played(250, 3)).get_absolute_url()
    assert "201–250 of 250" in text(client.get(f"{home}?page=3"))
    assert client.get(f"{home}?after=1").context["standings"]["lines"][0]["record"] == "1–0–0"


def test_only_the_embedded_standings_may_be_framed(client, store):
    home = store(started(4)).get_absolute_url()
    embedded, page = client.get(f"{home}embed/"), client.get(home)
    assert ("X-Frame-Options" in embedded, page["X-Frame-Options"]) == (False, "DENY")
    assert embedded["Content-Security-Policy"].endswith("frame-ancestors *")
    assert page["Content-Security-Policy"].startswith("default-src 'self';")
    assert page["Referrer-Policy"] == "strict-origin"


def test_a_penalty_and_the_total_below_zero_have_the_same_minus_sign(client, store):
    state = replace(started(4), adjustments=(Adjustment(1, Decimal(-1), "Late"),))
    assert "A −1 −1" in text(client.get(store(state).get_absolute_url()))


def test_the_bracket_keeps_its_seeds_after_a_correction(visit):
    corrected = correct_result(enter(semi_finals(), A, D, "a"), swiss(1), (A, B), FightResult("b"))
    assert "Semi-finals 1 A ✓ 4 D 2 C 3 B" in visit(corrected).text("bracket/")
