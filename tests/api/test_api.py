import pytest
from django.test import Client

from tests.made_up import new_tournament, started
from tournaments.engine.actions.attendance import check_in
from tournaments.engine.stages import STAGES
from tournaments.services import links
from tournaments.services.tournaments import delete_tournament


@pytest.fixture
def call(owner):
    client = Client(
        headers={"Authorization": f"Bearer {links.create_api_token(owner, 'test')}"}, enforce_csrf_checks=True
    )
    return lambda method, path, **body: getattr(client, method)(
        f"/api/tournaments{path}", body, "application/json"
    )


def test_a_whole_tournament_runs_through_the_api(call, client):
    created = call(
        "post",
        "",
        name="Cup",
        rules={"preset": "club", "rounds": 1},
        teams=[{"name": "Ana"}, {"name": "Ben"}],
    )
    at = "/" + created.json()["slug"]
    assert (created.status_code, created.json()["rules"]) == (201, {"preset": "club", "rounds": 1})
    for _ in range(2):
        teams = call("post", f"{at}/teams", teams=[{"name": "Cy", "rating": 1800}]).json()
    assert [(team["id"], team["name"]) for team in teams] == [(3, "Cy"), (1, "Ana"), (2, "Ben")]
    round_ = call("post", f"{at}/rounds/1/pair").json()["round"]
    assert ([(fight["a"], fight["b"]) for fight in round_["fights"]], round_["byes"]) == (
        [(3, 1)],
        [{"team": 2, "kind": "pairing"}],
    )
    assert "Board 1 (Cy – Ana)" in call("post", f"{at}/rounds/1/close").json()["detail"]
    assert call("put", f"{at}/rounds/1/fights/3-1", result="draw", score=[1.5, 1.5]).json()["score"] == [
        1.5,
        1.5,
    ]
    assert call("post", f"{at}/rounds/1/close").json() == {"final": True, "draft": False, "round": None}
    assert call("post", f"{at}/rounds/1/close").status_code == 409
    standings = client.get(f"/api/tournaments{at}/standings").json()
    assert [(row["rank"], row["team"], row["points"]) for row in standings] == [
        (1, 2, 1),
        (2, 3, 0.5),
        (2, 1, 0.5),
    ]


def test_a_result_is_replaced_only_with_its_version(call, store):
    fight = f"/{store(started(4)).slug}/rounds/1/fights/1-2"
    version = call("put", fight, result="a").json()["version"]
    assert [call("put", fight, result=result).status_code for result in "ab"] == [200, 409]
    assert call("put", fight, result="b", version=version).json()["result"] == "b"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"rules": {"presets": "club"}}, "presets"),
        ({"rules": {"rounds": 51}}, "between 1 and 50"),
        ({"teams": [{"name": "Ana"}, {"name": "ANA"}]}, "entered twice"),
        ({"teams": [{"name": "a\0"}]}, "control character"),
        ({"name": " "}, "needs a name"),
    ],
)
def test_bad_input_names_its_cause(call, body, cause):
    response = call("post", "", **{"name": "Cup"} | body)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_a_token_is_shown_to_its_maker_and_stops_working_when_revoked(organiser, owner):
    token = organiser.post("/account/", {"token": "Script"}, follow=True).context["token"]
    program = Client(headers={"Authorization": f"Bearer {token}"})
    elsewhere = Client()
    elsewhere.force_login(owner)
    assert token not in elsewhere.get("/account/").text
    assert program.get("/api/tournaments").status_code == 200
    organiser.post("/account/", {"revoke": owner.api_tokens.get().pk})
    assert program.get("/api/tournaments").status_code == 401


def test_a_session_cookie_is_no_token(organiser):
    assert organiser.post("/api/tournaments", {"name": "Cup"}, "application/json").status_code == 401


def test_the_reference_page_loads_nothing_from_elsewhere(client):
    assert b"//" not in client.get("/api/docs").content


def test_pairing_respects_check_in_and_a_repeat_is_a_conflict(call, store):
    pair = f"/{store(check_in(check_in(new_tournament(3), 1, True), 2, True)).slug}/rounds/1/pair"
    assert "Not checked in: C" in call("post", pair).json()["detail"]
    assert call("post", f"{pair}?leave_out=true").json()["round"]["byes"] == []
    assert call("post", pair).status_code == 409


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"visiblity": "private"}, "visiblity"),
        ({"teams": [{"name": "Ana", "raiting": 1500}]}, "raiting"),
        (
            {"rules": {"preset": "club", "points": {"win": 1, "draw": 0.5, "loss": 0, "bye": 2}}},
            "more than a win",
        ),
        ({"rules": {"preset": "\ud800"}}, "ud800"),
        ({"rules": {"\ud800": 1}}, "ud800"),
        ({"teams": [{"name": "\ud800"}]}, "control character"),
    ],
    ids=ascii,
)
def test_a_body_that_cannot_be_meant_creates_nothing(call, body, cause):
    response = call("post", "", name="Cup", **body)
    assert response.status_code == 422
    assert cause in response.text
    assert call("get", "").json() == []


def test_a_misspelt_key_changes_nothing_but_what_was_read_can_be_sent_back(call, store):
    at = f"/{store(started(4)).slug}"
    assert call("put", f"{at}/rounds/1/fights/1-2", result="a", forfiet=True).status_code == 422
    assert call("post", f"{at}/teams", teams=[{"name": "Zed"}], mised="half").status_code == 422
    fight = call("get", f"{at}/rounds/1").json()["fights"][0]
    assert fight["result"] is None
    assert call("put", f"{at}/rounds/1/fights/1-2", **fight | {"result": "b"}).json()["result"] == "b"
    assert len(call("post", "", name="Again", teams=call("get", at).json()["teams"]).json()["teams"]) == 4


def test_a_valid_token_works_however_many_wrong_ones_came_from_its_address(call, client):
    wrong = [client.get("/api/tournaments", headers={"Authorization": "Bearer wrong"}) for _ in range(31)]
    assert [answer.status_code for answer in wrong] == [401] * 30 + [429]
    assert call("post", "", name="Cup").status_code == 201


def test_the_schema_lists_every_stage(client):
    models = client.get("/api/openapi.json").json()["components"]["schemas"]
    assert models["RoundOut"]["properties"]["stage"]["enum"] == list(STAGES)


def test_a_token_lists_its_own_tournaments_the_latest_first_and_none_deleted(call, store):
    first, deleted, last = (store(new_tournament(4)) for _ in range(3))
    delete_tournament(deleted, "owner")
    assert [found["slug"] for found in call("get", "").json()] == [last.slug, first.slug]
