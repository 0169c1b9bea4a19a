"""A sample of what `python -m benchmarks.conformity` measures."""

import random
from dataclasses import replace

import pytest

from tests.engine.pairing.dutch.compare import (
    GENERATED,
    differing_rounds,
    paired_by_gacrux,
    read,
    sorted_pairing,
)
from tests.engine.pairing.dutch.made_up import entered, paired_by_lot, played_on
from tests.engine.pairing.dutch.reference import seeded_tournament
from tournaments.engine.pairing.dutch import last_of_group_a


@pytest.mark.skipif(not GENERATED.is_dir(), reason="The reference tournaments are not beside the project.")
def test_every_round_of_the_reference_tournaments_is_paired_as_in_its_file():
    differences = {path.name: differing_rounds(read(path)) for path in GENERATED.glob("*.trf")}
    assert differences
    assert {name: rounds for name, rounds in differences.items() if rounds} == {}


@pytest.mark.parametrize("seed", range(15))
def test_a_tournament_that_gacrux_generates_is_paired_alike(seed, tmp_path):
    assert differing_rounds(read(seeded_tournament(tmp_path, seed, most_players=60))) == []


@pytest.mark.parametrize("seed", [3, 6, 9, 12])
def test_baku_accelerates_as_gacrux_spells_it_out(seed, tmp_path):
    tournament = read(seeded_tournament(tmp_path, seed, most_players=60))
    baku = replace(tournament, virtual_points=(), rules=replace(tournament.rules, baku=True))
    assert last_of_group_a(baku) == tournament.virtual_points[0].teams[-1]
    assert differing_rounds(baku) == []
    assert differing_rounds(replace(tournament, virtual_points=())) != []


# Each of these positions is paired otherwise if its criterion is left out.
DECIDED_BY = {
    "C7": 11,
    "C8 pairs": 16,
    "C8 scores": 33,
    "C9": 84,
    "C10": 279,
    "C11": 90,
    "C12": 17,
    "C13": 24,
    "C14": 14,
    "C15": 65,
    "C16": 48,
    "C17": 5146,
    "C18": 131,
    "C19": 406,
    "C20": 885,
    "C21": 3251,
}


@pytest.mark.parametrize(
    "seed", [*range(10), *(pytest.param(seed, id=name) for name, seed in DECIDED_BY.items())]
)
def test_a_position_paired_by_lot_goes_on_as_in_gacrux(seed, tmp_path):
    tournament = paired_by_lot(seed, most_players=20)
    assert sorted_pairing(tournament) == paired_by_gacrux(tournament, tmp_path)


def test_a_tournament_in_which_white_nearly_always_wins_is_paired_as_in_gacrux(tmp_path):
    """Its brackets send dozens of players down and need exchanges of many."""
    tournament, draw = entered(101, 6), random.Random(1)
    for _ in range(6):
        pairing = sorted_pairing(tournament)
        assert pairing == paired_by_gacrux(tournament, tmp_path)
        tournament = played_on(
            tournament, pairing, draw, lambda *_: ("a" if draw.random() < 0.9 else "b", False)
        )
