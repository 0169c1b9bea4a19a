import pytest

from tests.formats.roster.samples import facts
from tournaments.formats.roster import (
    Layout,
    grid_from_text,
    guess_layout,
    read_roster,
)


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


def test_the_organiser_can_overrule_the_guess():
    grid = grid_from_text("Schalke 1904\tWest\nMainz\tSouth")
    assert guess_layout(grid) == Layout(None, ("name", "club"), True)
    assert read_roster(grid, Layout(None, ("name", "ignore"), False)).teams[0].name == "Schalke 1904"
    assert [team.name for team in read_roster(grid, Layout(0, ("ignore", "name"))).teams] == ["South"]
