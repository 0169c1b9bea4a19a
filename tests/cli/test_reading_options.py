import json

import pytest

from swissapp.cli import main
from tests.formats.encoded_lists import NAMES_BY_ENCODING, TWO_YEARS, encoded_list
from tests.formats.trf_samples import player


@pytest.fixture
def convert(tmp_path, capsys):
    def convert(content, *options):
        (tmp_path / "file").write_bytes(content)
        status = main(["convert", str(tmp_path / "file"), "--to", "json", *options])
        printed = capsys.readouterr()
        names = None if status else [team["name"] for team in json.loads(printed.out)["teams"]]
        return names, printed.err

    return convert


@pytest.mark.parametrize("encoding", NAMES_BY_ENCODING)
def test_an_assumed_code_page_is_said_and_can_be_overruled(convert, encoding):
    _, said = convert(encoded_list(encoding))
    assert "The file is not Unicode" in said and "--encoding" in said
    assert any(name in said for name in NAMES_BY_ENCODING[encoding])
    assert convert(encoded_list(encoding), "--encoding", encoding) == (NAMES_BY_ENCODING[encoding], "")


def test_the_note_names_the_code_page(convert):
    assert "read as Western European (Windows-1252)" in convert("Jörg\nInés".encode("cp1252"))[1]
    assert convert("Jörg\nInés".encode()) == (["Jörg", "Inés"], "")


@pytest.mark.parametrize(
    "text",
    [player(1, "Paweł", "0.0"), '{"format": "swissapp/1", "teams": [{"id": 1, "name": "Paweł"}]}'],
    ids=["TRF", "document"],
)
def test_whole_tournaments_take_an_encoding(convert, text):
    assert convert(text.encode("cp1250"), "--encoding", "windows-1250")[0] == ["Paweł"]


@pytest.mark.parametrize("command", ["pair", "standings", "check", "import"])
def test_every_command_that_reads_a_file_takes_an_encoding(tmp_path, capsys, command):
    (tmp_path / "file").write_bytes(encoded_list("cp1251"))
    assert main([command, str(tmp_path / "file"), "--encoding", "ascii"]) == 1
    assert "Line 2: This is not text in the encoding “ascii”" in capsys.readouterr().err


def test_a_sheet_is_named_and_can_be_chosen(convert):
    names, said = convert(TWO_YEARS)
    assert names == ["Old Ana", "Old Ben"]
    assert "The sheet “2025” was read. The workbook also has: “2026”." in said
    assert convert(TWO_YEARS, "--sheet", "2026")[0] == ["Cy", "Dee"]
    assert "no sheet “2027”" in convert(TWO_YEARS, "--sheet", "2027")[1]


def test_doubts_about_a_list_are_notes(convert):
    names, said = convert("José\nJose\n1860 München\nBen".encode())
    assert names == ["José", "Jose", "1860 München", "Ben"]
    assert "“Jose” on line 2 looks like “José” on line 1" in said
    assert "Line 3: 1860 was read as part of the name" in said
