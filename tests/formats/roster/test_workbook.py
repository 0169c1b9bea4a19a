import io
import sys
import zipfile

import pytest
from xlsxwriter import Workbook

from tests.formats.encoded_lists import workbook_of
from tests.formats.mangling import mangled
from tests.formats.roster.samples import filled_fields
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.roster import (
    Mends,
    Row,
    grid_from_file,
    guess_layout,
    review_roster,
    sheet_from_file,
)
from tournaments.formats.spreadsheets import to_xlsx

ROWS = [["Name", "Rating"], ["Jörg Müller", 1850]]
SHEET = "xl/worksheets/sheet1.xml"
memory_is_capped = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")


def zipped(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def edited_xlsx(part, edit):
    with zipfile.ZipFile(io.BytesIO(to_xlsx({"List": ROWS}))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped({**parts, part: edit(parts[part])})


def ods(*rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="List">{"".join(rows)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def ods_row(*texts, down=1, across=1):
    start = f'<table:table-cell table:number-columns-repeated="{across}"'
    cells = [
        f'{start} office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        if text
        else f"{start}/>"
        for text in texts
    ]
    return f'<table:table-row table:number-rows-repeated="{down}">{"".join(cells)}</table:table-row>'


def test_an_xlsx_gives_the_sheet_with_the_list_and_its_own_row_numbers():
    output = io.BytesIO()
    with Workbook(output) as book:
        book.add_worksheet("Cover").write(0, 0, "Spring Cup")
        hidden, shown = book.add_worksheet("Old"), book.add_worksheet("List")
        hidden.write_row(0, 0, ROWS[0])
        hidden.hide()
        shown.write_row(2, 1, ROWS[0])
        shown.write_row(4, 1, ROWS[1])
    assert grid_from_file(output.getvalue()).rows == (
        Row(3, ("Name", "Rating")),
        Row(5, ("Jörg Müller", "1850")),
    )


def test_any_sheet_can_be_chosen_however_far_back():
    data = workbook_of({str(year): [["Name"], [f"Ana {year}"]] for year in range(2018, 2027)})
    assert sheet_from_file(data).choices[-1] == "2026"
    assert sheet_from_file(data, sheet="2026").grid.rows[1].cells == ("Ana 2026",)


def test_an_ods_may_be_padded_with_empty_cells_to_the_end_of_the_sheet():
    data = ods(ods_row("Name", "Club"), ods_row("Ana", "Köln"), ods_row("", down=1_048_000, across=16_384))
    assert grid_from_file(data).rows == (Row(1, ("Name", "Club")), Row(2, ("Ana", "Köln")))


def test_a_declared_range_that_holds_nothing_does_no_harm():
    data = edited_xlsx(SHEET, lambda xml: xml.replace(b'ref="A1:B2"', b'ref="A1:XFD1048576"'))
    assert len(grid_from_file(data).rows) == 2


def test_a_zip_bomb_is_refused():
    with pytest.raises(Refusal, match="too large"):
        grid_from_file(edited_xlsx(SHEET, lambda xml: xml + b" " * 61_000_000))


@memory_is_capped
@pytest.mark.parametrize(
    "data",
    [
        edited_xlsx(SHEET, lambda xml: xml.replace(b'r="B2"', b'r="XFD1048576"')),
        edited_xlsx(SHEET, lambda xml: xml.replace(b'r="B2"', b'r="B1048576"')),
        ods(ods_row("Ana", down=1_000_000, across=16_000)),
        ods(ods_row("Ana", down=90_000, across=190)),
        ods(ods_row("n" * 100_000, down=90_000)),
    ],
    ids=["far corner", "far row", "huge repeats", "repeats within the limits", "long repeats"],
)
def test_a_small_file_that_declares_a_huge_sheet_is_refused(data):
    with pytest.raises(Refusal, match=r"too large|too many cells"):
        grid_from_file(data)


@pytest.mark.parametrize(
    "data",
    [zipped({"word/document.xml": "<p/>"}), to_xlsx({"List": ROWS})[:2000], b"\xd0\xcf\x11\xe0" + bytes(600)],
)
def test_other_archives_and_broken_ones_are_refused(data):
    with pytest.raises(Refusal, match="damaged"):
        grid_from_file(data)


def test_a_mangled_workbook_is_read_or_refused():
    outcomes = set()
    for seed in range(20):
        whole, inside = (
            mangled(to_xlsx({"List": ROWS}), seed),
            edited_xlsx(SHEET, lambda xml, seed=seed: mangled(xml, seed)),
        )
        try:
            outcomes.add(grid_from_file(whole if seed % 2 else inside).width <= 200)
        except Refusal as refusal:
            outcomes.add("damaged" in str(refusal) and "damaged")
    assert outcomes == {True, "damaged"}


def test_a_workbook_gives_its_open_sheet_with_merged_clubs_and_tells_of_errors():
    output = io.BytesIO()
    with Workbook(output) as book:
        book.add_worksheet("2025").write_column(0, 0, ["Name", "Old Ana"])
        sheet = book.add_worksheet("2026")
        sheet.activate()
        sheet.write_row("B2", ["Name", "Club", "Rating"])
        sheet.write_column("B3", ["Ana", "Ben", "Cy", "Dee"])
        sheet.merge_range("C3:C4", "Leeds")
        sheet.write_formula("C5", "=A1", None, "#REF!")
        sheet.write_formula("D6", "=1/0", None, "#DIV/0!")
    read = sheet_from_file(output.getvalue())
    roster = review_roster(read.grid, guess_layout(read.grid), Mends())
    assert (read.name, read.choices) == ("2026", ("2025", "2026"))
    assert filled_fields(roster.teams) == [("Ana", "Leeds"), ("Ben", "Leeds"), ("Cy",)]
    club, rating = (str(doubt.message) for doubt in roster.doubts)
    assert "#REF!" in club
    assert "#DIV/0!" in rating
