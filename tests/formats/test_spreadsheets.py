import csv
import io
import zipfile
from decimal import Decimal
from fractions import Fraction

import pytest
from python_calamine import CalamineWorkbook

from tournaments.formats.files import read_file
from tournaments.formats.spreadsheets import to_csv, to_xlsx

NAMES = [
    "=1+1",
    "+Plus",
    "-Minus",
    "@home",
    "'=quoted",
    "'t Hooft",
    "007",
    "2-1",
    'Lee, "Doc"',
    "A;B",
    "東京A",
    "Club 1900",
]
NUMBERS = [3, -2, Decimal("-1.50"), Decimal("1E+2"), Fraction(2, 3), None]


def csv_rows(rows):
    return list(csv.reader(io.StringIO(to_csv(rows).decode("utf-8-sig"))))


def opened(data):
    return CalamineWorkbook.from_filelike(io.BytesIO(data))


def test_a_csv_tells_excel_its_encoding():
    assert to_csv([["Name"], ["Jörg"]]) == b"\xef\xbb\xbfName\r\nJ\xc3\xb6rg\r\n"


def test_csv_numbers_stay_numbers():
    assert csv_rows([NUMBERS]) == [["3", "-2", "-1.5", "100", "0.666667", ""]]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "2-1", "1/2", "007"])
def test_csv_text_is_neither_run_nor_converted(text):
    assert csv_rows([[text]]) == [[f"'{text}"]]


def test_xlsx_holds_text_as_text_and_numbers_as_numbers():
    data = to_xlsx({"Standings": [NAMES[:6], NUMBERS]})
    assert opened(data).get_sheet_by_name(
        "Standings", load_merged_cells=False, load_hyperlinks=False
    ).to_python() == [
        NAMES[:6],
        [3, -2, -1.5, 100, pytest.approx(2 / 3), ""],
    ]
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")


def test_sheet_names_are_made_to_suit_excel():
    data = to_xlsx({"Round 1/2": [], "round 1:2": [], "'": [], "n" * 40: []})
    names = opened(data).sheet_names
    assert names == ["Round 1 2", "round 1 2 (2)", "Sheet", "n" * 31]


@pytest.mark.parametrize("export", [to_csv, lambda rows: to_xlsx({"Teams": rows})], ids=["csv", "xlsx"])
@pytest.mark.parametrize("header", [["Name"], ["Rank", "Team", "Points"], ["Rank", "Player", "Club", "BH"]])
def test_our_own_export_reads_back_with_the_same_names(export, header):
    rows = [[name if each in ("Name", "Team", "Player") else 1 for each in header] for name in NAMES]
    assert [team.name for team in read_file(export([header, *rows]), "Cup").tournament.teams] == NAMES
