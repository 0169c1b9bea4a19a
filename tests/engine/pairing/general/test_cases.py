import json
from pathlib import Path

import pytest

from tests.engine.pairing.general.reference import Reference, places
from tournaments.engine.pairing.field import Entrant, Field
from tournaments.engine.pairing.general import pair_field
from tournaments.engine.standings.table import rank_teams
from tournaments.formats.document import read_document

EXPECTED = {
    path: json.loads(path.read_bytes())["expect"]
    for path in sorted((Path(__file__).parents[3] / "cases").glob("*.json"))
}


def cases_with(key):
    paths = [path for path, expected in EXPECTED.items() if expected.get(key)]
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def field_of(path):
    tournament = read_document(path.read_bytes())
    present = {team.id for team in tournament.to_pair()}
    entrants = [
        Entrant.from_record(row.record)
        for row in rank_teams(tournament).rows
        if row.record.team.id in present
    ]
    return Field(entrants, tournament.rules, len(tournament.rounds) + 1, tournament.planned_rounds)


@cases_with("best")
def test_case_gets_a_best_pairing(path):
    field = field_of(path)
    pairing = pair_field(field)
    _, repeats, _, clashes, *gaps, _ = Reference(field).totals(places(field, pairing))
    found = {"repeats": repeats, "bye": pairing.bye, "side_clashes": clashes, "squared_gaps": gaps}
    assert found == EXPECTED[path]["best"]


@cases_with("fights")
def test_case_gets_its_fights_in_table_order(path):
    assert [{"a": a, "b": b} for a, b in pair_field(field_of(path)).pairs] == EXPECTED[path]["fights"]
