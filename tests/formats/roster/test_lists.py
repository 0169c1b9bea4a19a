import json
import random
import re
from pathlib import Path

import pytest

from tests.formats.mangling import assert_sound, mangled
from tests.formats.roster.samples import facts, roster_of
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.roster import (
    ROLES,
    Layout,
    grid_from_file,
    read_roster,
)

ROSTERS = Path(__file__).parents[2] / "rosters"
EXPECTED = json.loads((ROSTERS / "expected.json").read_bytes())


@pytest.mark.parametrize("name", EXPECTED)
def test_the_example_rosters_give_their_teams(name):
    teams = roster_of((ROSTERS / name).read_bytes()).teams
    found = [{key: value for key, value in team._asdict().items() if value and key != "id"} for team in teams]
    assert json.loads(json.dumps(found)) == EXPECTED[name]


@pytest.mark.parametrize(
    ("text", "teams"),
    [
        ("Ana, 1850\nBen (1700)\nCy - 950\nDee", [("Ana", 1850), ("Ben", 1700), ("Cy", 950), ("Dee",)]),
        ("Dupont, Pierre, 1420\nLee, Bo, 1500", [("Dupont, Pierre", 1420), ("Lee, Bo", 1500)]),
        ("Team 99\nTeam 100\nTeam 101", [("Team 99",), ("Team 100",), ("Team 101",)]),
        ("Player 1\nPlayer 2", [("Player 1",), ("Player 2",)]),
        ("Player 1,1500\nPlayer 2,1400", [("Player 1", 1500), ("Player 2", 1400)]),
        ("1. FC Köln\nMainz\nBonn", [("1. FC Köln",), ("Mainz",), ("Bonn",)]),
        ("Tonight\n1) Ana 1850\n2) Ben", [("Ana", 1850), ("Ben",)]),
        ("Players:\n- Ana\n- Ben", [("Ana",), ("Ben",)]),
        ("Name Rating\nAna 1850\nBen 1700", [("Ana", 1850), ("Ben", 1700)]),
        ('Name\n"Lee, Bo"\nLee,Al', [("Lee, Bo",), ("Lee,Al",)]),
        ('"Doc" Lee\t1500\nBo\tunrated', [('"Doc" Lee', 1500), ("Bo",)]),
        ("Ana\nBen\nTeam\nCy", [("Ana",), ("Ben",), ("Team",), ("Cy",)]),
        ("Ana\nTeam\nCy", [("Ana",), ("Team",), ("Cy",)]),
        ("Ana, Ben, Cy, Dee", [("Ana",), ("Ben",), ("Cy",), ("Dee",)]),
        ("1\n2\n3", [("1",), ("2",), ("3",)]),
        ("姓,名\n山田,太郎", [("山田 太郎",)]),
        ("Player 1,Player 2\nAna,Ben", [("Ana / Ben", ("Ana", "Ben"))]),
        ("North,Ana,Ben\nSouth,Cy,Dee", [("North", ("Ana", "Ben")), ("South", ("Cy", "Dee"))]),
        ("Title,Name,FIDE ID\nwim,Ana,4100018\nMr,Ben,", [("Ana", "WIM", "4100018"), ("Ben",)]),
        ("1850 Ana\n1700 Ben\nCy", [("Ana", 1850), ("Ben", 1700), ("Cy",)]),
        ("Ana 1850 Leeds\nBen 1700", [("Ana", "Leeds", 1850), ("Ben", 1700)]),
        ("Ana, 1850, Leeds\nBen\nCy", [("Ana", "Leeds", 1850), ("Ben",), ("Cy",)]),
        ("SC 1920 Unna\nSV 1947 Walldorf", [("SC 1920 Unna",), ("SV 1947 Walldorf",)]),
        ("101 Ana\n102 Ben\n103 Cy", [("101 Ana",), ("102 Ben",), ("103 Cy",)]),
        (
            "先鋒,次鋒,中堅,副将,大将\n佐藤,,鈴木,,田中",
            [("佐藤 / 鈴木 / 田中", ("佐藤", "-", "鈴木", "-", "田中"))],
        ),
        ("Team,Member 1,Member 2,Member 3\nNorth,,Ben,—", [("North", ("-", "Ben"))]),
        ("Team,Name,Name\nNorth,,Ben", [("North", ("-", "Ben"))]),
        ("Team,Members\nNorth,Ana / / Cy", [("North", ("Ana", "-", "Cy"))]),
        ("North,Ana,,Cy\nSouth,Dee,,Eli", [("North", ("Ana", "-", "Cy")), ("South", ("Dee", "-", "Eli"))]),
        ("Nombre,Sexo\nAna,M\nBen,H", [("Ana", "w"), ("Ben", "m")]),
        ("Name,DOB\nAna,01/02/1990\nBen,1990年2月1日", [("Ana", "01/02/1990"), ("Ben", "1990/02/01")]),
        ("Name,DOB\nAna,01/02/1990\nBen,17/05/1990", [("Ana", "1990/02/01"), ("Ben", "1990/05/17")]),
        ("Name,DOB\nAna,01/02/1990\nBen,5/17/1990", [("Ana", "1990/01/02"), ("Ben", "1990/05/17")]),
        ("Name,DOB\nAna,17 May 1990\nBen,33010\nCy,1990", [("Ana", "1990/05/17"), ("Ben",), ("Cy", "1990")]),
        ("Name,Gender\nAna,I would prefer not to say", [("Ana",)]),
        ("Team,Player,Elo\nNorth,Ana,1800\nNorth,Ben,1600", [("North", 1700, ("Ana", "Ben"))]),
    ],
)
def test_lists_are_read_as_people_mean_them(text, teams):
    assert facts(text) == teams


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Name,Rating\nAna,1850\n\nBen,strong", "Line 4: “strong” is not a rating"),
        ("Name,Rating\nAna,18500", "Line 2: “18500” is not a rating"),
        ("Name,Rating\nAna,3.5", "Line 2: “3.5” is not a rating"),
        ("Name,Rating\nAna,1850\n,1700", "Line 3: A name is missing"),
        ("Name,FIDE id\nAna,x1", "Line 2: “x1” is not a FIDE id"),
        ('Name,Notes\nAna,"late\nBen,\nCy,', "Line 2: A quotation mark is never closed"),
        ("Ana\nB\aen", "Line 2: .* control character"),
        ("Ana\n" + "n" * 101, "Line 2: .* longer than 100"),
        (
            "Team,Members\nNorth," + "/".join("abcdefghijklmnopqrstuvw"),
            "Line 2: Members: 23 is not between 0 and 20",
        ),
        ("\n".join(f"n{n}" for n in range(10_001)), "Line 10001: .* 10000"),
        ("Name\t" * 201, "Line 1: .* at most 200 columns"),
        ("Ana\n" * 100_001, "Line 100001: .* at most 100000 rows"),
        ("Name,Rating\n", "The list has no names"),
        (b"", "The list has no names"),
        (b"a" * 10_000_001, "larger than 10 MB"),
        (b"%PDF-1.7\n", "This kind of file cannot be read"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_bad_list_is_refused_with_the_line_and_the_cause(source, cause):
    with pytest.raises(Refusal, match=cause):
        roster_of(source)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_mangled_list_is_read_soundly_or_refused_by_line(name):
    read_count = 0
    for seed in range(150):
        try:
            roster = roster_of(mangled((ROSTERS / name).read_bytes(), seed))
        except Refusal as refusal:
            assert re.match(
                r"Line \d+: .|The list has no names|No column holds|The file is not", str(refusal)
            ), seed
        else:
            assert_sound(TournamentState("Cup", teams=roster.teams))
            read_count += 1
    assert read_count > 20


def test_any_layout_gives_sound_teams_or_a_refusal():
    grid, rng = grid_from_file((ROSTERS / "sign-up-form.csv").read_bytes()), random.Random(1)
    read_count = 0
    for _ in range(500):
        roles = tuple(rng.choices(list(ROLES), k=rng.randrange(8)))
        try:
            teams = read_roster(grid, Layout(rng.choice([None, 0, 2, 9]), roles, rng.random() < 0.5)).teams
        except Refusal:
            continue
        assert_sound(TournamentState("Cup", teams=teams))
        read_count += 1
    assert read_count > 20
