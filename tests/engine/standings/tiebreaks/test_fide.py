from dataclasses import replace
from decimal import Decimal

import pytest

from tests.engine.pairing.dutch.compare import differing_tie_breaks
from tests.engine.pairing.dutch.made_up import entered, paired_by_lot, with_round
from tests.engine.pairing.dutch.reference import seeded_tournament
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.tournament import Bye
from tournaments.formats.trf import write_trf


def workings(tournament, name, *teams):
    records = TeamRecords(tournament)
    return TIE_BREAKS[f"fide_{name}"].measure(records, [records.by_team[team] for team in teams])


def values(tournament, name, *teams):
    return [working.value for working in workings(tournament, name, *teams)]


def one_game_a_round(players, *games):
    tournament = entered(players, len(games))
    for game in games:
        tournament = with_round(tournament, game)
    return tournament


@pytest.fixture
def tournament():
    """Scores: 2½, 1½, 2, 1½, 0. Player 5 leaves after round 1, so that opponents see 1."""
    tournament = with_round(entered(5, 4), (1, 5, "a"), (4, 2, "b"), byes=[Bye(3)])
    tournament = with_round(tournament, (2, 1, "draw"), (3, 4, "b", True))
    return with_round(tournament, (3, 2, "a"), byes=[Bye(1, "full"), Bye(4, "half")])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("after", [None, 3])
def test_values_are_those_of_gacrux(seed, after, tmp_path):
    assert differing_tie_breaks(seeded_tournament(tmp_path, seed, most_players=40), after) == []


@pytest.mark.parametrize("seed", range(8))
def test_values_are_those_of_gacrux_with_every_kind_of_unplayed_round(seed, tmp_path):
    path = tmp_path / "tournament.trf"
    tournament = paired_by_lot(seed, most_players=12)
    path.write_text(write_trf(tournament), newline="")
    assert differing_tie_breaks(path, len(tournament.rounds)) == []


def test_rounds_after_a_withdrawal_count_as_draws_and_a_bye_as_a_capped_dummy(tournament):
    [working] = workings(tournament, "buchholz", 1)
    assert working.value == 4
    assert working.terms == [1, Decimal("1.5"), Decimal("1.5")]


def test_a_forfeit_counts_as_a_dummy_capped_by_the_opponent(tournament):
    assert workings(tournament, "buchholz", 3)[0].terms[1] == Decimal("1.5")


def test_a_voluntary_unplayed_round_is_cut_first(tournament):
    assert workings(tournament, "buchholz_cut1", 3, 1)[0].dropped == [1]
    assert workings(tournament, "buchholz_cut1", 3, 1)[1].dropped == [0]


def test_wins_count_unplayed_rounds_and_games_won_do_not(tournament):
    assert values(tournament, "wins", 1, 2, 3, 4) == [2, 1, 2, 1]
    assert values(tournament, "games_won", 1, 2, 3, 4) == [1, 1, 1, 0]
    assert values(tournament, "black_games", 1, 2, 3, 4) == [1, 2, 0, 0]
    assert values(tournament, "black_wins", 1, 2, 3, 4) == [0, 1, 0, 0]


def test_the_average_rating_rounds_halves_up(tournament):
    tournament = tournament.with_team(tournament.team[5]._replace(rating=1201))
    assert values(tournament, "average_rating", 1) == [1651]
    assert values(tournament, "average_rating_cut1", 1) == [2100]


@pytest.mark.parametrize("name", ["average_rating", "average_rating_cut1"])
def test_ratings_separate_nobody_if_a_player_is_unrated(tournament, name):
    tournament = tournament.with_team(tournament.team[5]._replace(rating=None))
    assert values(tournament, name, 1, 2, 3, 4) == [0, 0, 0, 0]


@pytest.mark.parametrize("name", ["buchholz_median2", "sonneborn_berger_cut1", "wins", "average_rating"])
def test_a_game_in_progress_is_no_term(tournament, name):
    (working,) = workings(with_round(tournament, (1, 3, None), (2, 4, "a")), name, 1)
    assert working.terms[3] is None
    assert 3 not in working.dropped


@pytest.mark.parametrize("key", [key for key in TIE_BREAKS if key.startswith("fide_")])
def test_every_value_is_zero_before_the_first_round(key):
    assert values(entered(2, 1), key.removeprefix("fide_"), 1, 2) == [0, 0]


def test_direct_encounter_starts_again_among_those_it_leaves_level():
    games = [(1, 2, "b"), (1, 3, "a"), (1, 4, "a"), (2, 3, "b"), (2, 4, "a"), (3, 4, "b")]
    assert values(one_game_a_round(4, *games), "direct_encounter", 1, 2, 3, 4) == [2, 3, 0, 1]


def test_direct_encounter_ranks_only_as_far_as_no_missing_game_matters():
    tournament = one_game_a_round(3, (1, 2, "a"), (1, 3, "a"))
    assert values(tournament, "direct_encounter", 1, 2, 3) == [2, 0, 0]
    assert values(replace(tournament, rounds=tournament.rounds[:1]), "direct_encounter", 1, 2, 3) == [0, 0, 0]


def test_direct_encounter_leaves_out_forfeits_and_averages_repeated_games():
    assert values(one_game_a_round(2, (1, 2, "a", True)), "direct_encounter", 1, 2) == [0, 0]
    tournament = one_game_a_round(3, (1, 2, "a"), (2, 1, "b"), (2, 3, "a"), (3, 1, "a"))
    assert values(tournament, "direct_encounter", 1, 2, 3) == [0, 0, 0]
