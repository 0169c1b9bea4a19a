import subprocess
import sys
from pathlib import Path

import pytest

from tests.formats.trf_samples import EVERY_RECORD, FIVE_PLAYERS
from tournaments.engine.rules import Rules
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.files import kind_of, read_file

PROJECT = Path(__file__).parents[2]
DOCUMENT = '{"format": "swissapp/1", "name": "Cup", "teams": [{"id": 7, "name": "North"}]}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("text", "kind", "first_id"),
    [
        (f"\n {DOCUMENT}", "document", 7),
        ("\r\n".join(EVERY_RECORD), "trf", 1),
        ("\r".join(FIVE_PLAYERS), "trf", 1),
        ("001 Ana\n002 Ben", "roster", 1),
        ("[ABC] Clan\n[XYZ] Clan", "roster", 1),
    ],
)
def test_a_file_is_known_by_its_content(text, kind, first_id, encoding):
    data = text.encode(encoding)
    assert (kind_of(data), read_file(data, "Cup").tournament.teams[0].id) == (kind, first_id)


@pytest.mark.parametrize(
    "text", [DOCUMENT[:30], DOCUMENT[1:], DOCUMENT.replace('"', "'"), "{", "[]", "[1, 2]"]
)
def test_a_broken_document_is_never_read_as_a_roster(text):
    with pytest.raises(Refusal, match="The document is broken"):
        read_file(text.encode(), "Cup")


@pytest.mark.parametrize(
    "text", ["012 Open\n022 Cork", "XXR 5", "\n".join(" ".join(line.split()) for line in FIVE_PLAYERS)]
)
def test_a_broken_trf_file_is_never_read_as_a_roster(text):
    with pytest.raises(Refusal, match=r"no players|Line 1"):
        read_file(text.encode(), "Cup")


def test_a_roster_is_numbered_in_file_order_and_seeded_by_rating():
    tournament, notes = read_file(b"Ana\n\nBen 1500\nana\nCy 1800", "Club night")
    assert (tournament.name, tournament.rules) == ("Club night", Rules())
    assert [(team.id, team.name) for team in tournament.teams] == [(3, "Cy"), (2, "Ben"), (1, "Ana")]
    assert list(map(str, notes)) == ["Line 4 was left out: ana is already on line 1."]


def test_reading_a_document_loads_no_other_reader():
    reading = f"from tournaments.formats.files import read_file; read_file({DOCUMENT.encode()}, '')"
    script = f"{reading}; import sys; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=PROJECT, text=True).split()
    assert "tournaments.formats.document" in modules
    others = {
        "tournaments.formats.trf",
        "tournaments.formats.roster",
        "charset_normalizer",
        "python_calamine",
    }
    assert others.isdisjoint(modules)
