import pytest

from tests.events import played
from tests.web.pages import hidden_fields, stored, text
from tournaments.formats.document import read_document, write_document
from tournaments.models import Tournament
from tournaments.views import throttle

START = {"do": "start", "preset": "club", "names": "Ana\nBen\nCy\nDee\nEli"}


def test_quick_pairing_never_touches_the_database(client):
    """Without the `db` fixture, any query fails the test."""
    first = client.post("/quick/", START)
    second = client.post(
        "/quick/", hidden_fields(first) | {"do": "next", "result-1": "a", "result-2": "draw"}
    )
    assert "Round 2 of 3" in text(second)
    download = client.post("/quick/", hidden_fields(second) | {"do": "download"})
    assert [fight.result for fight in read_document(download.content).rounds[0].fights] == ["a", "draw"]
    assert "Round 1 of 3" in text(client.post("/quick/", hidden_fields(second) | {"do": "undo"}))


def test_a_missing_result_is_named_and_the_ticks_are_kept(client):
    response = client.post(
        "/quick/", hidden_fields(client.post("/quick/", START)) | {"do": "next", "result-1": "a"}
    )
    assert "Board 2 (Ben – Dee)" in text(response)
    assert read_document(hidden_fields(response)["document"].encode()).rounds[0].fights[0].result == "a"


def test_each_unreadable_line_is_named_and_the_text_is_kept(client):
    response = client.post("/quick/", START | {"results": "Ana - Cy 1-0\nBen - Zed 1-0\nwhat?"})
    assert all(cause in text(response) for cause in ("Line 2", "Zed", "Line 3", "Ana - Cy 1-0"))


def test_one_more_round_can_be_played_after_the_last(client):
    posted = {"document": write_document(played(4, 2, "club", rounds=2)).decode(), "do": "next"}
    final = client.post("/quick/", posted)
    assert "Final standings" in text(final)
    assert "Round 3 of 3" in text(client.post("/quick/", hidden_fields(final) | {"do": "more"}))


def test_it_can_be_kept_after_signing_in(client, owner):
    posted = hidden_fields(client.post("/quick/", START)) | {"do": "keep", "result-1": "b"}
    assert client.post("/quick/", posted)["Location"] == "/account/sign-in/?next=/quick/"
    client.force_login(owner)
    client.post("/quick/", posted)
    assert stored(Tournament.objects.get(owner=owner)).rounds[0].fights[0].result == "b"


@pytest.mark.parametrize(("players", "status"), [(512, 200), (513, 422)])
def test_it_takes_512_players(client, players, status):
    assert (
        client.post("/quick/", START | {"names": "\n".join(f"P{n}x" for n in range(players))}).status_code
        == status
    )


@pytest.mark.parametrize(
    "posted", [START | {"rounds": 21}, START | {"results": "x" * 700_000}, {"document": "[" * 700_000}]
)
def test_too_much_work_is_refused(client, posted):
    assert "512 players and 20 rounds at most" in text(client.post("/quick/", posted))


def test_it_is_limited_in_rate(client, monkeypatch):
    monkeypatch.setattr("tournaments.views.quick.QUICK_MILLISECONDS", throttle.Throttle("quick", 50, 60))
    assert [client.post("/quick/", START).status_code for _ in range(2)] == [200, 429]


def test_undoing_round_1_gives_back_the_list_with_its_clubs(client):
    first = client.post("/quick/", START | {"names": "Name;Club;Rating\nAna;Cork;1700\nAna;Köln;1800"})
    names = client.post("/quick/", hidden_fields(first) | {"do": "undo"}).context["form"]["names"].value()
    assert client.post("/quick/", START | {"names": names}).context["event"] == first.context["event"]
