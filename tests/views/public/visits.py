"""Visiting a tournament's public pages in tests."""

import csv
import io

from django.urls import get_resolver

from tests.pages import text
from tournaments.presenters.downloads import DOWNLOADS

ROUND_LAYOUTS = ("tables", "names", "slips", "sheets")
TOURNAMENT_LAYOUTS = ("standings", "crosstable", "poster")
EXAMPLES = {"<round:key>": "1", "<id:a>-<id:b>": "1-2", "<id:number>": "1"}


def public_paths():
    """A path for every page, printout and download, from the tournament's address on."""
    _, routes = get_resolver().namespace_dict["public"]
    for route in routes.url_patterns:
        path = str(route.pattern)
        for placeholder, example in EXAMPLES.items():
            path = path.replace(placeholder, example)
        if route.name == "print_round":
            yield from (path.replace("<slug:layout>", layout) for layout in ROUND_LAYOUTS)
        elif route.name == "print_tournament":
            yield from (path.replace("<slug:layout>", layout) for layout in TOURNAMENT_LAYOUTS)
        elif route.name == "download":
            yield from (path.replace("<str:name>", name) for name in DOWNLOADS)
        elif route.name != "events":
            yield path


class Visit:
    def __init__(self, client, tournament):
        self.client = client
        self.home = tournament.get_absolute_url()

    def get(self, path):
        return self.client.get(self.home + path)

    def text(self, path=""):
        return text(self.get(path))

    def rows(self, name):
        content = self.get(f"download/{name}").content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(content)))
