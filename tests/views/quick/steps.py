"""Using the quick page in tests."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.pages import hidden_fields
from tournaments.formats.document import read_document

START = {"do": "start", "preset": "club", "names": "Ana\nBen\nCy\nDee\nEli"}


def press(client, page, command, **fields):
    ticks = {name.replace("_", "-"): value for name, value in fields.items()}
    return client.post("/quick/", hidden_fields(page) | ticks | {"do": command})


def carried(page):
    return read_document(hidden_fields(page)["document"].encode())


def names(state):
    return [team.name for team in state.teams]


def opened(client, content):
    return client.post("/quick/", START | {"do": "open", "file": SimpleUploadedFile("night.json", content)})


def set_up_fields(page):
    return {field.name: field.value() or "" for field in page.context["form"]} | {"do": "start"}
