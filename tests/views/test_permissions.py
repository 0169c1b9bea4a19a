"""Every address, tried by every kind of visitor."""

import json
import re
from dataclasses import replace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from tests.factories import UserFactory
from tests.made_up import closed, started
from tournaments.engine.actions.entries import add_teams, remove_team
from tournaments.engine.tournament import Team
from tournaments.models import Link, Tournament
from tournaments.services import accounts, links
from tournaments.services.changes import change_tournament

OWNER = {"owner"}
ORGANISERS = OWNER | {"co-organiser"}
SCORERS = ORGANISERS | {"scorer"}
SIGNED_IN = ORGANISERS | {"another organiser"}
EVERYONE = SIGNED_IN | {"scorer", "competitor", "stranger"}
READERS = "everyone, or the organisers of a private tournament"
TOKEN_HOLDERS = EVERYONE  # Each visitor is given the token.
NOBODY = set()

FIGHT = "rounds/<key>/fights/<a>-<b>/"
API = "api/tournaments/<slug>"
PUBLIC = [
    "",
    "events",
    "pairings/",
    "rounds/<key>/",
    FIGHT,
    "rounds/<key>/print/<layout>/",
    "find/",
    "teams/<number>/",
    "teams/<number>/why/",
    "crosstable/",
    "bracket/",
    "individuals/",
    "rules/",
    "embed/",
    "download/<name>",
    "projector/",
    "scoreboard/",
    "print/<layout>/",
    "qr.svg",
]
# Each row has a route, its methods, and who is let in.
MANAGE = [
    ("", "GET", SCORERS),
    ("rounds/<key>/", "GET", SCORERS),
    (FIGHT, "GET POST", SCORERS),
    (f"{FIGHT}sheet/", "GET POST", SCORERS),
    (f"{FIGHT}result/", "POST", SCORERS),
    ("rounds/<key>/pair/", "POST", ORGANISERS),
    ("rounds/<key>/pair-again/", "POST", ORGANISERS),
    ("rounds/<key>/publish/", "POST", ORGANISERS),
    ("rounds/<key>/close/", "POST", ORGANISERS),
    ("clock/", "POST", ORGANISERS),
    ("teams/order/", "POST", ORGANISERS),
    ("registrations/", "POST", ORGANISERS),
    ("copy/", "POST", ORGANISERS),
    ("rounds/<key>/undo/", "GET POST", ORGANISERS),
    ("rounds/<key>/edit/", "GET POST", ORGANISERS),
    ("share-places/", "GET POST", ORGANISERS),
    ("teams/", "GET POST", ORGANISERS),
    ("teams/import/", "GET POST", ORGANISERS),
    ("teams/<team>/", "GET POST", ORGANISERS),
    ("check-in/", "GET POST", ORGANISERS),
    ("share/", "GET POST", ORGANISERS),
    ("settings/", "GET POST", ORGANISERS),
    ("history/<change>/restore/", "GET POST", ORGANISERS),
    ("share/personal/", "GET", ORGANISERS),
    ("history/", "GET", ORGANISERS),
    ("files/", "GET", ORGANISERS),
    ("files/backup.json", "GET", ORGANISERS),
    ("files/report.trf", "GET", ORGANISERS),
    ("delete/", "GET POST", OWNER),
    ("restore/", "POST", OWNER),
    ("report/", "GET POST", {"competitor"}),
]
ADDRESSES = [
    *((f"t/<slug>/{page}", "GET", READERS) for page in PUBLIC),
    *((f"manage/<slug>/{page}", methods, who) for page, methods, who in MANAGE),
    ("new/", "GET POST", SIGNED_IN),
    ("open/", "GET POST", SIGNED_IN),
    ("account/", "GET POST", SIGNED_IN),
    ("account/password/", "GET POST", SIGNED_IN),
    ("", "GET", EVERYONE),
    ("language/", "GET", EVERYONE),
    ("healthz", "GET", EVERYONE),
    ("favicon.ico", "GET", EVERYONE),
    ("account/reset/sent/", "GET", EVERYONE),
    ("account/reset/<uidb64>/<token>/", "GET", EVERYONE),
    ("api/docs", "GET", EVERYONE),
    ("api/openapi.json", "GET", EVERYONE),
    ("quick/", "GET POST", EVERYONE),
    ("account/sign-in/", "GET POST", EVERYONE),
    ("account/reset/", "GET POST", EVERYONE),
    ("link/<token>/", "GET POST", TOKEN_HOLDERS),
    ("setup/<token>/", "GET POST", TOKEN_HOLDERS),
    ("account/sign-out/", "POST", EVERYONE),
    ("account/sign-up/", "GET POST", NOBODY),
    ("admin/", "GET", NOBODY),
    ("admin/login/", "GET", NOBODY),
    ("api/", "GET", NOBODY),
    ("api/tournaments", "GET", EVERYONE),
    ("api/tournaments", "POST", SIGNED_IN),
    (f"{API}", "GET", READERS),
    (f"{API}/standings", "GET", READERS),
    (f"{API}/rounds/<round>", "GET", READERS),
    (f"{API}/rounds/<round>/pair", "POST", ORGANISERS),
    (f"{API}/rounds/<round>/publish", "POST", ORGANISERS),
    (f"{API}/rounds/<round>/close", "POST", ORGANISERS),
    (f"{API}/teams", "POST", ORGANISERS),
    (f"{API}/rounds/<round>/fights/<a>-<b>", "PUT", ORGANISERS),
]


def routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + re.sub(r"<\w+:", "<", str(pattern.pattern))
        # Django's admin guards all of its own addresses alike.
        if hasattr(pattern, "url_patterns") and route != "admin/":
            yield from routes(pattern.url_patterns, route)
        else:
            yield route


def test_every_address_is_listed():
    assert set(routes(get_resolver().url_patterns)) == {route for route, _, _ in ADDRESSES}


def visitors(tournament):
    users = {"owner": tournament.owner, "co-organiser": UserFactory(), "another organiser": UserFactory()}
    tournament.organisers.add(users["co-organiser"])
    clients = {"stranger": Client(), "scorer": Client(), "competitor": Client()}
    for role, user in users.items():
        clients[role] = Client(headers={"Authorization": f"Bearer {links.create_api_token(user, 'test')}"})
        clients[role].force_login(user)
    links.create_personal_links(tournament, "owner")
    clients["competitor"].get(tournament.links.get(team=1).get_absolute_url())
    clients["scorer"].get(links.create_link(tournament, "owner", Link.Kind.SCORER, "").get_absolute_url())
    return clients


def is_let_in(client, method, url, tournament):
    """Whatever the request does is rolled back. One that is turned away must have changed nothing."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic():
        if url.startswith("/api/"):
            bodies = {"tournaments": {"name": "Cup"}, "teams": {"teams": []}}
            body = bodies.get(url.rpartition("/")[2], {"result": "a"})
            response = client.generic(method, url, json.dumps(body), "application/json")
        else:
            response = client.get(url) if method == "GET" else client.post(url, {"result": "a"})
        to_sign_in = response.get("Location", "").startswith(("/account/sign-in/", "/admin/login/"))
        let_in = response.status_code not in (401, 403, 404) and not to_sign_in
        assert response.status_code != 405
        assert let_in or Tournament.objects.get(pk=tournament.pk).revision == tournament.revision
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    return let_in


@pytest.mark.parametrize("visibility", ["unlisted", "private"])
def test_each_visitor_gets_in_exactly_where_they_should(store, visibility):
    state = closed(started(4))
    tournament = store(add_teams(state, [Team(0, "Late")]), visibility=visibility)
    change_tournament(tournament, "owner", lambda state: remove_team(state, 5))
    clients = visitors(tournament)
    registration = Link.objects.create(tournament=tournament, kind=Link.Kind.REGISTRATION)
    fight = state.rounds[1].fights[0]
    parts = {
        "slug": tournament.slug,
        "key": 2,
        "round": 2,
        "a": fight.a,
        "b": fight.b,
        "team": 1,
        "number": 1,
        "change": tournament.history.exclude(before="").get().pk,
        "name": "standings.csv",
        "uidb64": "x",
    }

    wrong = []
    for route, methods, allowed in ADDRESSES:
        parts["layout"] = "tables" if "rounds" in route else "standings"
        parts["token"] = accounts.setup_token() if route.startswith("setup") else registration.token
        url = "/" + re.sub(r"<(\w+)>", lambda name: str(parts[name[1]]), route)
        if allowed == READERS:
            allowed = ORGANISERS if visibility == "private" else EVERYONE
        for method in methods.split():
            let_in = {role for role, client in clients.items() if is_let_in(client, method, url, tournament)}
            if let_in != allowed:
                wrong.append((method, route, let_in ^ allowed))
    assert wrong == []


def test_a_scorer_is_kept_to_their_area_and_to_the_running_round(store, client):
    state = closed(started(4))
    tournament = store(replace(state, rules=replace(state.rules, areas=2)))
    client.get(links.create_link(tournament, "owner", Link.Kind.SCORER, "Kim", 2).get_absolute_url())

    def post(number, table, page):
        fight = state.rounds[number - 1].fights[table - 1]
        url = f"{tournament.manage_url}rounds/{number}/fights/{fight.a}-{fight.b}/{page}"
        return client.post(url, {"result": "b", "later": "keep", "call": "a:men"}).status_code

    assert [post(2, 1, page) for page in ("", "result/", "sheet/")] == [403, 403, 403]
    assert [post(1, 2, page) for page in ("", "result/", "sheet/")] == [403, 422, 422]
    links.revoke_links(tournament, "owner")
    assert post(2, 2, "result/") == 403


def test_a_co_organiser_cannot_invite_or_dismiss(store):
    tournament = store(started(4))
    client = visitors(tournament)["co-organiser"]
    assert [
        client.post(f"{tournament.manage_url}share/", {"do": do}).status_code for do in ("invite", "dismiss")
    ] == [403] * 2


def test_an_expired_login_moves_the_whole_page(store, client):
    url = f"{store(started(4)).manage_url}rounds/1/fights/1-2/result/"
    assert client.post(url, headers={"HX-Request": "true"})["HX-Redirect"].startswith("/account/sign-in/")
