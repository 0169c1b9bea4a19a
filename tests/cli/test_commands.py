import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.urls import reverse

from swissapp.cli import main
from tests.made_up import CASES, started
from tournaments.formats.document import read_document, write_document

ROSTERS = Path(__file__).parents[1] / "rosters"
CHESS = Path(__file__).parents[3] / "shared" / "chess"
needs_chess_files = pytest.mark.skipif(
    not CHESS.exists(), reason="The public chess files are not beside the project."
)


@pytest.fixture
def run(capsys):
    def run(*arguments, status=0):
        assert main([*map(str, arguments)]) == status
        printed = capsys.readouterr()
        return printed.err if status == 1 else printed.out

    return run


def test_every_case_gives_its_standings_and_pairing(run):
    cases = {path: json.loads(path.read_text())["expect"] for path in sorted(CASES.glob("*.json"))}
    for line, expect in zip(run("standings", "--json", *cases).splitlines(), cases.values(), strict=True):
        assert [{key: row[key] for key in expect["standings"][0]} for row in json.loads(line)] == expect[
            "standings"
        ]
    exact = {path: expect for path, expect in cases.items() if "fights" in expect}
    for line, expect in zip(run("pair", "--json", *exact).splitlines(), exact.values(), strict=True):
        assert (json.loads(line)["fights"], json.loads(line)["bye"]) == (
            expect["fights"],
            expect["best"]["bye"],
        )


def test_standings_and_pairings_are_printed_for_people(run):
    case = CASES / "six-players-before-round-2.json"
    assert run("pair", case) == "Six players: Round 2\n1  Ana  –  Ben\n2  Fay  –  Dee\n3  Eli  –  Cy\n\n"
    assert run("standings", case).splitlines()[2].split() == ["1", "Ana", "1", "1", "0", "0", "1", "0", "0"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (b'{"format": "swissapp/1"', "document is broken"),
        (b"Solo\n", "at least two"),
        (write_document(started(4)), "results missing: Fight 1 (A – B)"),
        ((CASES / "eight-teams-final-buchholz.json").read_bytes(), "All 3 planned rounds are played"),
    ],
    ids=["missing", "broken", "one team", "unfinished", "finished"],
)
def test_a_bad_file_gives_one_plain_message(run, tmp_path, content, cause):
    if content:
        (tmp_path / "file").write_bytes(content)
    [message] = run("pair", tmp_path / "file", status=1).splitlines()
    assert cause in message


def test_every_roster_can_be_paired_and_converted(run):
    for name, teams in json.loads((ROSTERS / "expected.json").read_text(encoding="utf-8")).items():
        assert len(json.loads(run("pair", "--json", ROSTERS / name))["fights"]) == len(teams) // 2
        converted = json.loads(run("convert", ROSTERS / name, "--to", "json"))
        assert {team["name"] for team in converted["teams"]} == {team["name"] for team in teams}


@needs_chess_files
def test_real_chess_files_keep_their_points_through_both_formats(run, tmp_path):
    def points(path):
        return {row["team"]: row["points"] for row in json.loads(run("standings", "--json", path))}

    for path in sorted((CHESS / "real").glob("*.trf")):
        for kind in ("json", "trf"):
            (tmp_path / "copy").write_bytes(run("convert", path, "--to", kind).encode())
            assert points(tmp_path / "copy") == points(path)


@needs_chess_files
def test_check_agrees_with_generated_chess_tournaments(run):
    files = sorted((CHESS / "generated").glob("e0[01]*.trf"))
    assert [json.loads(line)["differences"] for line in run("check", "--json", *files).splitlines()] == [
        []
    ] * len(files)


def test_check_lists_the_differences(run, tmp_path):
    state = started(4, "fide")
    fights = (state.rounds[0].fights[0]._replace(a=3, b=1), state.rounds[0].fights[1])
    (tmp_path / "cup.json").write_bytes(
        write_document(state.with_round(state.current, state.rounds[0]._replace(fights=fights)))
    )
    assert "round 1: The file has 3-1; the rules give 1-3." in run("check", tmp_path / "cup.json", status=3)


def test_file_commands_load_no_django():
    program = (
        "import sys; from swissapp.cli import main; main(sys.argv[1:]); sys.exit('django' in sys.modules)"
    )
    subprocess.run(
        [sys.executable, "-c", program, "pair", CASES / "six-players-before-round-2.json"], check=True
    )


def test_import_export_and_demo(server, server_environment):
    def swissapp(*arguments):
        environment = {
            name: value
            for name, value in (os.environ | server_environment).items()
            if value and "DJANGO" not in name
        }
        return subprocess.run(
            [sys.executable, "-m", "swissapp", *arguments], env=environment, capture_output=True, check=True
        ).stdout

    case = CASES / "eleven-teams-final.json"
    path = swissapp("import", case).decode().splitlines()[-1]
    exported = read_document(swissapp("export", path.split("/")[2]))
    assert [[fight[:7] for fight in r.fights] for r in exported.rounds] == [
        [fight[:7] for fight in r.fights] for r in read_document(case.read_bytes()).rounds
    ]
    with server.client() as client:
        assert "Final standings" in client.get(path).text
        manage_line, public = swissapp("demo").decode().splitlines()[-2:]
        assert "Round 3 of 5" in client.get(public).text
        assert manage_line.endswith(reverse("manage:home", args=[public.split("/")[2]]))
