import pytest

from tests.made_up import played
from tests.pages import text
from tests.views.quick.steps import START, carried, press
from tournaments.formats.document import write_document
from tournaments.views.plumbing import throttle
from tournaments.views.quick import work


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


def test_an_address_that_has_had_its_share_of_pairing_can_still_tick_and_download(client, monkeypatch):
    monkeypatch.setattr("tournaments.views.quick.work.QUICK_MILLISECONDS", throttle.Throttle("quick", 50, 60))
    first = client.post("/quick/", START)
    refused = press(client, first, "next", result_1="a", result_2="b")
    assert refused.status_code == 429
    assert [fight.result for fight in carried(refused).rounds[0].fights] == ["a", "b"]
    assert press(client, first, "", result_1="a").status_code == 200
    assert press(client, first, "download").status_code == 200


def test_work_under_way_counts_against_its_address_and_the_unused_time_comes_back(rf, monkeypatch):
    share = throttle.Throttle("quick", 1000 * work.DEADLINE_SECONDS, 60)
    request = rf.post("/quick/")
    monkeypatch.setattr(work, "QUICK_MILLISECONDS", share)
    monkeypatch.setattr(work, "run_apart", lambda function, seconds: function())
    assert work.apart(request, lambda: share.is_spent(request))
    assert not share.is_spent(request)


def test_pairing_that_passes_its_deadline_loses_nothing(client, monkeypatch):
    state = played(4, 1, "club", rounds=3)
    monkeypatch.setattr("tournaments.views.quick.work.DEADLINE_SECONDS", 0.2)
    monkeypatch.setattr("tournaments.views.quick.running.carry_out", endless_command)
    page = client.post("/quick/", {"document": write_document(state).decode(), "do": "next"})
    assert "stopped after 0.2 seconds" in text(page)
    assert carried(page) == state


def endless_command(*arguments):
    while True:
        pass
