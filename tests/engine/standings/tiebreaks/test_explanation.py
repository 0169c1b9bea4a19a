from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.engine.rules import PRESETS
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.standings.tiebreaks.explanation import explain
from tournaments.engine.tournament import Adjustment, Bye, Fight, Round, Team, TournamentState

ENDINGS = [
    {},
    {"result": "a", "score": (Decimal(2), Decimal(0))},
    {"result": "b", "score": (Decimal(1), Decimal(2))},
    {"result": "draw", "score": (Decimal(1), Decimal(1)), "drawn_games": 1},
    {"result": "b", "forfeit": True},
    {"result": "neither", "forfeit": True},
]


@st.composite
def any_tournament(draw):
    """With forfeits, fights still going on, every kind of bye, missed rounds and a penalty."""
    ids = range(1, draw(st.integers(2, 7)) + 1)
    teams = tuple(Team(team, f"T{team}", rating=draw(st.integers(1000, 2000))) for team in ids)
    rounds = []
    for _ in range(draw(st.integers(0, 5))):
        waiting = list(draw(st.permutations(ids)))
        fights = []
        for table in range(draw(st.integers(1, len(ids) // 2))):
            fights.append(Fight(waiting.pop(), waiting.pop(), table + 1, **draw(st.sampled_from(ENDINGS))))
        kinds = st.sampled_from(["pairing", "full", "half", "zero"])
        byes = [Bye(team, draw(kinds)) for team in waiting if draw(st.booleans())]
        rounds.append(Round(tuple(fights), tuple(byes)))
    penalty = Adjustment(1, Decimal(draw(st.integers(-1, 1))), "Late")
    tournament = TournamentState("Cup", draw(st.sampled_from(list(PRESETS.values()))), teams, tuple(rounds))
    return replace(tournament, adjustments=(penalty,))


@pytest.mark.parametrize("rule", TIE_BREAKS.values(), ids=TIE_BREAKS)
@settings(max_examples=25, deadline=None)
@given(tournament=any_tournament())
def test_the_lines_add_up_to_the_value_and_every_adjustment_is_named(rule, tournament):
    records = TeamRecords(tournament)
    level = list(records.by_team.values())
    for record, working in zip(level, rule.measure(records, level), strict=True):
        lines, _, last_step = explain(rule, records, record, working)
        total = sum(Fraction(line.amount or 0) for line in lines if not line.dropped)
        assert Fraction(total) / (working.divisor or 1) + last_step == working.value
        assert rule.last_step or not last_step
        unnamed = [line.round for line in lines if not line.reason]
        assert len(unnamed) == len(set(unnamed))


@settings(max_examples=50, deadline=None)
@given(tournament=any_tournament())
def test_a_game_played_counts_the_points_that_the_standings_show_for_the_opponent(tournament):
    records, rule = TeamRecords(tournament), TIE_BREAKS["fide_buchholz"]
    for record in records.by_team.values():
        [working] = rule.measure(records, [record])
        for line in explain(rule, records, record, working).lines:
            outcome = record.outcomes[line.round]
            if not line.reason:
                assert line.amount == (records.points[outcome.opponent] if outcome.played else 0)
