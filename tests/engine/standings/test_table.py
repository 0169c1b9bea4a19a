from decimal import Decimal

import pytest

from tests.made_up import (
    A,
    B,
    C,
    new_tournament,
    points,
    ranks,
    values,
    with_rounds,
)
from tournaments.engine.actions.settings import adjust_points
from tournaments.engine.rules import chain_led_by
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.standings.tiebreaks.base import Working, per_team


@pytest.mark.parametrize(
    ("leader", "order"), [("buchholz", "ABC"), ("median_buchholz", "BAC"), ("sonneborn_berger", "CBA")]
)
def test_the_leading_rule_orders_teams_level_on_points(monkeypatch, leader, order):
    figures = {
        "buchholz": (18, 17, 16),
        "median_buchholz": (11, 12, 10),
        "sonneborn_berger": (8, Decimal("9.5"), 10),
    }
    for key, three in figures.items():
        measure = per_team(lambda records, record, three=three: Working(three[record.team.id - 1], ()))
        monkeypatch.setitem(TIE_BREAKS, key, TIE_BREAKS[key]._replace(measure=measure))
    rows = rank_teams(new_tournament(3, tie_breaks=chain_led_by(leader))).rows
    assert "".join(row.record.team.name for row in rows) == order
    assert [row.ahead_by for row in rows] == [leader, leader, None]


def test_a_penalty_counts_in_the_standings_and_for_opponents():
    tournament = adjust_points(with_rounds(new_tournament(4), "A>B C>D"), A, Decimal("-1.5"), "Late")
    assert points(tournament)[A] == values(tournament, "buchholz")[B] == Decimal("1.5")
    assert ranks(tournament)[C] == 1
