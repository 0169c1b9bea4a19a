"""Lists as the spreadsheets of each country save them."""

import io

from xlsxwriter import Workbook

NAMES_BY_ENCODING = {
    "cp1250": ["Łukasz Wałęsa", "Jiří Dvořák"],
    "cp1251": ["Иван Петров", "Ольга Юрьева"],
    "cp1253": ["Γιώργος Παπάς", "Ελένη Νικολάου"],
    "cp1254": ["Çağrı Yıldız", "Şule Doğan"],
    "gbk": ["王小明", "李华"],
    "cp949": ["김민준", "이서연"],
    "cp932": ["Ana Ruiz", "Ben Lee", "Cy 森"],
}


def encoded_list(encoding):
    rows = [f"{name};Leeds;1500" for name in NAMES_BY_ENCODING[encoding]]
    return "\r\n".join(["Name;Club;Rating", *rows]).encode(encoding)


def workbook_of(sheets):
    output = io.BytesIO()
    with Workbook(output) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return output.getvalue()


TWO_YEARS = workbook_of(
    {
        "2025": [["Name", "Club"], ["Old Ana", "Cork"], ["Old Ben", "York"]],
        "2026": [["Rating", "Name"], [1500, "Cy"], [1400, "Dee"]],
        "Sheet3": [],
    }
)
