import json
import random
import re
from pathlib import Path

import pytest

from tests.formats.mangling import assert_sound, mangled
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.roster import (
    ROLES,
    Layout,
    Mends,
    Repeat,
    ResultsGiven,
    grid_from_file,
    grid_from_text,
    guess_layout,
    read_roster,
    review_roster,
)

ROSTERS = Path(__file__).parents[2] / "rosters"
EXPECTED = json.loads((ROSTERS / "expected.json").read_bytes())


def roster_of(source):
    grid = grid_from_text(source) if isinstance(source, str) else grid_from_file(source)
    return read_roster(grid, guess_layout(grid))


def facts(source):
    """Each team as its filled fields, in the order name, club, rating, members."""
    return [tuple(filter(None, team[1:])) for team in roster_of(source).teams]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_example_rosters_give_their_teams(name):
    teams = roster_of((ROSTERS / name).read_bytes()).teams
    found = [{key: value for key, value in team._asdict().items() if value and key != "id"} for team in teams]
    assert json.loads(json.dumps(found)) == EXPECTED[name]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "; ", ", ", "   "])
@pytest.mark.parametrize("above", ["", "Name,Rating,Club\n", "Spring Cup\n\n#,,\nPLAYER,elo,Dojo\n,,\n"])
@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("cp1252", "\r\n"), ("utf-16", "\r")])
def test_a_table_reads_the_same_however_it_was_saved(separator, above, encoding, end):
    text = f"{above}Jörg Müller,1850,Köln\nÉléonore,1720,Nîmes\nInés,1605,València\n"
    assert facts(text.replace(",", separator).replace("\n", end).encode(encoding)) == [
        ("Jörg Müller", "Köln", 1850),
        ("Éléonore", "Nîmes", 1720),
        ("Inés", "València", 1605),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Nombre;Apellidos;Club;Puntuación\nAna;Ruiz;Kenyu;1850",
        "Nom;Prénom;Club;Classement\nRuiz;Ana;Kenyu;1 850",
        "Nr.;Name;Vorname;Verein/Ort;DWZ\n1;Ruiz;Ana;Kenyu;1850-42",
        "氏名,所属,レーティング\nAna Ruiz,Kenyu,１８５０",
        'What is your name?,Parent name,Your club (if any),FIDE standard rating\nAna Ruiz,Bo,Kenyu,"1,850"',
        "Giocatore,Circolo,Punteggio\nAna Ruiz,Kenyu,1850",
        "```csv\nName,Club,Rating\nAna Ruiz,Kenyu,1.85E+03\n```",
        "Who,Club,Rating\nAna Ruiz,Kenyu,1850.0",
        "player_name,team,rating\nAna Ruiz,Kenyu,1850\nTotal,,1850",
        "sep=;\nName;Club;Rating\nAna Ruiz;Kenyu;1850\nName;Club;Rating",
        "| Name | Club | Rating |\n|---|---|---|\n| Ana Ruiz | Kenyu | 1850 |",
        "# Exported: 2026-05-28\n# Rows: 1\nAna Ruiz,1850,Kenyu\nAna Ruiz,1850,Kenyu\nTotal,3700,",
        "Spring Cup\n\nAna\tRuiz;1850;Kenyu\nAna Ruiz;1850;Kenyu\nAna Ruiz;1850;Kenyu",
        "1\tAna Ruiz\tana@example.org\t1850\tKenyu",
    ],
)
def test_columns_are_known_by_their_headings_or_their_content(text):
    assert facts(text) == [("Ana Ruiz", "Kenyu", 1850)]


@pytest.mark.parametrize(
    "text",
    [
        "Team,Dojo,Player 1,Player 2\nNorth,Kenyu,Ana,Ben\nSouth,Aoi,Cy,",
        "Member 2,Member 1,Club,Team\nBen,Ana,Kenyu,North\n,Cy,Aoi,South",
        "チーム名,道場,先鋒,大将\nNorth,Kenyu,Ana,Ben\nSouth,Aoi,Cy,",
        'Équipe,Club,Membres\nNorth,Kenyu,"Ana, Ben"\nSouth,Aoi,Cy',
        'Name,Club,Members\nNorth,Kenyu,"Ana\nBen"\nSouth,Aoi,Cy',
        "Team,Club,Name\nNorth,Kenyu,Ana\nSouth,Aoi,Cy\nnorth,Kenyu,Ben",
        "Mannschaft;Verein;Spieler\nNorth;Kenyu;Ana\n;;Ben\nSouth;Aoi;Cy",
    ],
)
def test_members_come_in_columns_in_one_cell_or_in_rows(text):
    assert facts(text) == [("North", "Kenyu", ("Ana", "Ben")), ("South", "Aoi", ("Cy",))]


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
    "text",
    [
        "Round 1\nAna - Dee 1-0\nBen - Eli ½-½\nCy bye\nRound 2\nAna - Ben 0-1",
        "1. Ana 1-0 Dee\n2. Ben 0:1 Cy",
        "Ana vs Dee\nBen beat Cy",
        "Round 1\nAna - Dee\nBen - Cy",
        "White\tBlack\tResult\nAna\tDee\t1-0\nBen\tCy\t1/2-1/2",
        "Ruiz, Ana - Lee, Bo +/-",
    ],
)
def test_results_are_not_taken_for_names(text):
    with pytest.raises(ResultsGiven):
        roster_of(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ana - Leeds\nBen - York",
        "Ana 1850-42\nBen 1700-3",
        "Name,Club,Record\nAna,Leeds,3-1\nBen,York,2-2",
        "Ana 3-1\nBen 2-2",
    ],
)
def test_names_with_dashes_and_figures_are_not_taken_for_results(text):
    assert len(facts(text)) == 2


@pytest.mark.parametrize("text", ['[Event "Open"]\n[White "Ana"]\n\n1. e4 e5 1-0', "1. e4 e5 2. Nf3 Nc6 1-0"])
def test_chess_games_are_refused_as_such(text):
    with pytest.raises(Refusal, match="PGN"):
        roster_of(text.encode())


def test_repeats_are_reported_by_line_and_namesakes_of_other_clubs_are_kept():
    roster = roster_of("Name,Club\nAna,Kenyu\n\nAna,Aoi\n ANA ,kenyu")
    assert [(team.id, team.club) for team in roster.teams] == [(2, "Kenyu"), (4, "Aoi")]
    assert roster.repeats == (Repeat(5, "ANA", 2),)


def test_a_member_listed_twice_is_a_repeat():
    assert roster_of("Team,Name\nNorth,Ana\nNorth,Ana").repeats == (Repeat(3, "Ana", 2),)


def test_members_stay_with_their_team_when_its_first_row_is_left_out():
    grid = grid_from_text("Team,Club,Player\nNorth,Aoi,Ana\nSouth,Kenyu,Ben\n,,Cy")
    roster = review_roster(grid, guess_layout(grid), Mends(left_out=frozenset([3])))
    assert [(team.name, team.club, team.members) for team in roster.teams] == [
        ("North", "Aoi", ("Ana",)),
        ("South", "Kenyu", ("Cy",)),
    ]


def test_the_organiser_can_overrule_the_guess():
    grid = grid_from_text("Schalke 1904\tWest\nMainz\tSouth")
    assert guess_layout(grid) == Layout(None, ("name", "club"), True)
    assert read_roster(grid, Layout(None, ("name", "ignore"), False)).teams[0].name == "Schalke 1904"
    assert [team.name for team in read_roster(grid, Layout(0, ("ignore", "name"))).teams] == ["South"]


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
