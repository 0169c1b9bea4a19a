import json
from random import Random

import pytest

from tests.made_up import closed, played
from tournaments.engine.demo import demo_tournament
from tournaments.engine.pairing.reasons import with_reasons
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import Absence
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.document import read_document, write_document

TEAMS = [{"id": 1, "name": "North"}, {"id": 2, "name": "South"}, {"id": 3, "name": "Östra"}]


def document(**changes):
    return json.dumps({"format": "swissapp/1", "name": "Cup", "teams": TEAMS} | changes, ensure_ascii=False)


def fight(**more):
    return [{"fights": [{"a": 1, "b": 2, "result": "a"} | more]}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": "swissapp/1",\n "teams": [}', "line 2"),
        ("[" * 100_000, "nested too deeply"),
        (document(format="swissapp/2"), "swissapp/2"),
        (document(teams=[{"id": 1}]), r"name.*teams\[0\]"),
        (document(teams=[*TEAMS, {"id": 1, "name": "West"}]), "Two entries have the id 1"),
        (document(teams=[*TEAMS, {"id": 4, "name": "north "}]), "“north” is entered twice"),
        (document(teams=[{"id": 1, "name": "a\0b"}]), "control character"),
        (document(teams=[{"id": 1, "name": "x" * 101}]), "longer than 100"),
        (document(rules={"tie_brake": "buchholz"}), "tie_brake"),
        (document(rules={"tie_break": "luck"}), "“luck” is not a tie-break"),
        (document(rules={"rounds": 51}), "51 is not between 1 and 50"),
        (document(rules={"points": {"win": 0}}), "win must be worth more"),
        (document(rules={"points": {"win": "NaN"}}), "Points: NaN"),
        (document(rules={"rounds": 1}, rounds=fight() * 2), "already 2 rounds"),
        (document(rounds=fight(b=7)), "Round 1: There is no entry with the id 7"),
        (document(rounds=fight(b=1)), "own opponent: North"),
        (document(rounds=fight(score=[0, 2])), r"Fight 1 \(North – South\): The score 0–2 contradicts"),
        (document(rounds=fight(score=[1, 0], forfeit=True)), "forfeit has no score"),
        (document(rounds=fight(result=None) * 2), "result is missing, but the round is closed"),
        (document(rounds=[{"fights": [], "byes": [{"team": 1, "kind": "pairing"}]}]), "still to be paired"),
    ],
)
def test_a_broken_document_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_document(text.encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_document_that_windows_saved_reads_the_same(encoding):
    assert read_document(document().encode(encoding)) == read_document(document().encode())


def test_a_last_round_with_only_byes_announces_absences():
    tournament = read_document(
        document(rounds=[*fight(), {"fights": [], "byes": [{"team": 3, "kind": "half"}]}]).encode()
    )
    assert (len(tournament.rounds), tournament.team[3].absences) == (1, (Absence(2, "half"),))
    assert json.loads(write_document(tournament))["rounds"][1]["byes"] == [{"team": 3, "kind": "half"}]


def test_only_settings_that_differ_from_the_preset_are_written():
    rules = {"preset": "kendo", "rounds": 3, "tie_break": "sonneborn_berger"}
    assert json.loads(write_document(read_document(document(rules=rules).encode())))["rules"] == rules


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    64,
    10**30,
    0.5,
    1e308,
    "",
    "a",
    "NaN",
    "1e999999999",
    "draft",
    [],
    {},
    [1, 2],
    "\ud800",
]


def mangle(value, dice):
    """Change or drop one value somewhere inside."""
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and dice.random() < 0.85:
        mangle(value[key], dice)
    elif dice.random() < 0.25:
        del value[key]
    else:
        value[key] = dice.choice(ODD_VALUES)


@pytest.mark.parametrize(
    "source", [demo_tournament, lambda: closed(closed(played(7, 2, "cards", rounds=2, top_cut=6)))]
)
def test_a_mangled_document_is_refused_or_sound_and_never_crashes(source):
    text, dice, outcomes = write_document(source()), Random(1), []
    for _ in range(1500):
        mangled = json.loads(text)
        mangle(mangled, dice)
        try:
            tournament = with_reasons(read_document(json.dumps(mangled).encode()))
        except Refusal:
            outcomes.append("refused")
            continue
        outcomes.append("read")
        assert len(rank_teams(tournament).rows) == len(tournament.teams)
        assert read_document(write_document(tournament)) == tournament
    assert set(outcomes) == {"read", "refused"}
