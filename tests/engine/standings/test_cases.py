import json
from pathlib import Path

import pytest

from tournaments.engine.standings.table import rank_teams
from tournaments.formats.document import read_document, write_document

CASES = sorted((Path(__file__).parents[2] / "cases").glob("*.json"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_case_gives_its_standings_and_survives_export(path):
    tournament = read_document(path.read_bytes())
    standings = [
        {
            "rank": row.rank,
            "team": row.record.team.id,
            "points": row.record.points,
            "tie_breaks": {key: working.value for key, working in row.workings.items()},
        }
        for row in rank_teams(tournament).rows
    ]
    assert standings == json.loads(path.read_bytes())["expect"]["standings"]
    assert read_document(write_document(tournament)) == tournament
