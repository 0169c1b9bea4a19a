"""The worked examples in the manual say what the engine does. A failure shows the text to put in the page."""

import json
import re

import pytest

from tests.docs import figures
from tournaments.engine.pairing.systems import PAIRING_SYSTEMS
from tournaments.engine.standings.tiebreaks import TIE_BREAKS

TIE_BREAK_PAGES = {"rules.md": "club-night", "chess.md": "chess-open"}
PAIRING_PAGES = {"pairing.md": "club-night", "chess.md": "chess-open"}

# | `buchholz` | The rule | Ben: 9 + 13 = 22 |
TIE_BREAK_ROW = re.compile(r"(?m)^\|.* `(?P<key>\w+)` \|.*\| (?P<name>[A-Z]\w+): (?P<working>[^|]+) \|$")
# | 4 | `"sides": false` | Ana–Gus, Cy–Dee; bye Ben |
OTHER_SETTING_ROW = re.compile(r'(?m)^\| (?P<round>\d+) \| `(?P<settings>".+)` \| (?P<pairing>[^|]+) \|$')


def page(name):
    return (figures.REFERENCE / name).read_text("utf-8")


def test_every_tie_break_has_an_example():
    shown = {row["key"] for name in TIE_BREAK_PAGES for row in TIE_BREAK_ROW.finditer(page(name))}
    assert shown == TIE_BREAKS.keys()


@pytest.mark.parametrize("key", PAIRING_SYSTEMS)
def test_every_pairing_system_is_named(key):
    assert f"`{key}`" in page("pairing.md")


@pytest.mark.parametrize(("name", "example"), TIE_BREAK_PAGES.items())
def test_the_results_are_those_of_the_example_file(name, example):
    tournament = figures.read(figures.example(example))
    assert "\n".join(figures.result_rows(tournament)) in page(name)


@pytest.mark.parametrize(("name", "example"), TIE_BREAK_PAGES.items())
def test_each_tie_break_adds_up_as_printed(name, example):
    tournament = figures.read(figures.example(example))
    for row in TIE_BREAK_ROW.finditer(page(name)):
        assert row["working"] == figures.working_text(tournament, row["key"], row["name"]), row["key"]


@pytest.mark.parametrize(("name", "example"), PAIRING_PAGES.items())
def test_each_round_is_paired_as_printed(name, example):
    assert "\n".join(figures.round_rows(figures.example(example))) in page(name)


@pytest.mark.parametrize("example", PAIRING_PAGES.values())
def test_the_example_file_was_played_as_the_engine_pairs_it(example):
    document = figures.example(example)
    tournament = figures.read(document)
    for number, round_ in enumerate(tournament.rounds, 1):
        pairs = [(fight.a, fight.b) for fight in round_.fights]
        played = figures.pairing_text(tournament, pairs, round_.bye_holder)
        assert played == figures.next_pairing(figures.before_round(document, number))


@pytest.mark.parametrize(("name", "example"), PAIRING_PAGES.items())
def test_another_setting_gives_the_printed_pairing(name, example):
    rows = list(OTHER_SETTING_ROW.finditer(page(name)))
    assert rows
    for row in rows:
        document = figures.example(example, json.loads("{" + row["settings"] + "}"))
        tournament = figures.before_round(document, int(row["round"]))
        assert row["pairing"] == figures.next_pairing(tournament), row["settings"]
