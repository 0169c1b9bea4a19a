"""The tournaments on the front page."""

import re
from dataclasses import replace

import pytest

from tests.made_up import A, B, closed, new_tournament, played, started, swiss
from tests.made_up_sheets import semi_finals
from tests.pages import text
from tournaments.engine.actions.results import correct_result
from tournaments.engine.results import FightResult
from tournaments.selectors import winners
from tournaments.services.changes import change_tournament


def test_only_listed_tournaments_are_on_the_front_page(client, store):
    for visibility in ("listed", "unlisted", "private"):
        store(replace(new_tournament(2), name=f"Cup {visibility}"), visibility=visibility)
    assert text(client.get("/")).count("Cup ") == text(client.get("/")).count("Cup listed") == 1


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (new_tournament(2), "Not started"),
        (played(4, 2), "Round 2"),
        (semi_finals(), "Top cut"),
        (closed(started(2)), "Finished .* Winner: A"),
        (closed(started(2, "club"), lambda fight: "draw"), "Finished .* Joint winners: A, B"),
        (closed(closed(semi_finals(), lambda fight: "b")), "Finished .* Winner: B"),
    ],
    ids=["new", "running", "cut", "won", "shared", "won in the cut"],
)
def test_the_front_page_says_where_each_tournament_stands(client, store, state, expected):
    store(state, visibility="listed")
    assert re.search(f"entries · {expected}", text(client.get("/")))


def test_the_front_page_follows_a_correction(organiser, store):
    tournament = store(closed(started(2)))
    assert "Winner: A" in text(organiser.get("/"))
    change_tournament(
        tournament, "owner", lambda state: correct_result(state, swiss(1), (A, B), FightResult("b"))
    )
    assert "Winner: B" in text(organiser.get("/"))


def test_the_front_page_loads_only_ended_tournaments_once_and_few_at_a_time(client, store, monkeypatch):
    for name, state in [("Old", closed(started(2))), ("New", closed(started(2))), ("On", started(2))]:
        store(replace(state, name=name), visibility="listed")
    loaded, snapshot = [], winners.snapshot
    monkeypatch.setattr(winners, "LOADED_PER_VISIT", 2)
    monkeypatch.setattr(winners, "snapshot", lambda row: loaded.append(row.name) or snapshot(row))
    assert [text(client.get("/")).count("Winner: A") for _ in range(3)] == [1, 2, 2]
    assert loaded == ["New", "Old"]
