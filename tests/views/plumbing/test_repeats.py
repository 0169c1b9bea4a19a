"""Every form, sent twice, is done once, and the second gets the first one's answer."""

import json
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from itertools import count
from threading import Barrier

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.utils import timezone
from django.utils.crypto import get_random_string

from tests.factories import PASSWORD, TournamentFactory, UserFactory
from tests.made_up import A, B, E, closed, decided, new_tournament, started, swiss
from tests.pages import HTMX, hidden_fields, text, values_of
from tests.views.test_permissions import ADDRESSES
from tournaments.engine.actions import edits, progress
from tournaments.engine.results import version
from tournaments.engine.tournament import Team
from tournaments.formats.document import write_document
from tournaments.forms.uploads import UploadForm
from tournaments.models import Link, Receipt
from tournaments.services import accounts, links, registration, tournaments, turns
from tournaments.services.changes import change_tournament
from tournaments.views.plumbing import repeats

FIGHT = "rounds/<key>/fights/<a>-<b>/"
UNPLAYED = version(started(4).rounds[0].fights[0])
_numbers = count()


class Scene:
    """An organiser with a tournament, and the request that is about to be sent twice."""

    def __init__(self):
        self.owner = UserFactory()
        self.client = Client()
        self.client.force_login(self.owner)
        self.headers = {}
        self.method = "post"

    def of(self, state):
        self.tournament = TournamentFactory(state=state, owner=self.owner)
        return self

    def posts(self, url, **fields):
        self.url = url if url.startswith("/") else self.tournament.manage_url + url
        self.arguments = {"data": {"csrfmiddlewaretoken": get_random_string(64), **fields}}
        return self

    def from_a_script(self):
        self.headers = {**HTMX, "Idempotency-Key": get_random_string(20)}
        return self

    def calls_api(self, path, body=None, method="post"):
        token = links.create_api_token(self.owner, "test")
        self.headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": "1"}
        self.url = f"/api/tournaments/{self.tournament.slug}/{path}" if path else "/api/tournaments"
        self.arguments = {"data": json.dumps(body), "content_type": "application/json"}
        self.method = method
        return self

    def as_stranger(self):
        self.client = Client()
        return self

    def send(self):
        """As the page sends it, with the cookies from before any answer."""
        client = Client()
        client.cookies = deepcopy(self.client.cookies)
        return getattr(client, self.method)(self.url, headers=self.headers, **self.arguments)


def new_account():
    return {"username": f"new{next(_numbers)}", "password1": PASSWORD, "password2": PASSWORD}


def restoring(scene):
    scene.of(closed(started(4)))
    change_tournament(scene.tournament, "test", lambda state: progress.undo_round(state, swiss(2)))
    return scene.posts(f"history/{scene.tournament.history.latest('pk').pk}/restore/")


def undeleting(scene):
    tournaments.delete_tournament(scene.of(started(4)).tournament, "test")
    return scene.posts("restore/")


def reporting(scene):
    links.create_personal_links(scene.of(started(4)).tournament, "test")
    scene.as_stranger().client.get(scene.tournament.links.get(team=A).get_absolute_url())
    return scene.posts("report/", result="a", fight="1/1-2/1").from_a_script()


def registering(scene):
    registration.open_registration(scene.of(new_tournament(2)).tournament, "test", None)
    return scene.as_stranger().posts(scene.tournament.links.get().get_absolute_url(), name="Noor")


def accepting_an_invitation(scene):
    link = links.create_link(scene.of(new_tournament(2)).tournament, "test", Link.Kind.INVITATION, "")
    return scene.as_stranger().posts(link.get_absolute_url(), **new_account())


def approving(scene):
    registration.register(scene.of(new_tournament(2)).tournament, Team(0, "Noor"))
    return scene.posts("registrations/", approve="")


def changing_settings(scene):
    form = scene.client.get(f"{scene.of(new_tournament(4)).tournament.manage_url}settings/").context["form"]
    return scene.posts("settings/", **values_of(form) | {"rounds": 3, "visibility": "private"})


def importing(scene):
    preview = scene.client.post(
        f"{scene.of(new_tournament(0)).tournament.manage_url}teams/import/", {"text": "Ana\nBen"}
    )
    fields = hidden_fields(preview) | values_of(preview.context["form"])
    return scene.posts("teams/import/", **fields, store="")


def setting_up(scene):
    User.objects.update(is_superuser=False)
    return scene.as_stranger().posts(f"/setup/{accounts.setup_token()}/", **new_account())


def in_admin(scene):
    User.objects.filter(pk=scene.owner.pk).update(is_staff=True, is_superuser=True)
    return scene.of(new_tournament(2)).posts(
        "/admin/tournaments/team/add/", tournament=scene.tournament.pk, name="C"
    )


def keeping_a_quick_tournament(scene):
    page = scene.client.post("/quick/", {"do": "start", "preset": "club", "names": "Ana\nBen"})
    return scene.posts("/quick/", **hidden_fields(page), do="keep").from_a_script()


def saving_from_the_outbox(scene):
    return (
        scene.of(started(4)).posts("rounds/1/fights/1-2/result/", result="a", seen=UNPLAYED).from_a_script()
    )


def edited_draft():
    return edits.swap_teams(started(5, drafts=True), swiss(1), B, E)


def posting(state, url, **fields):
    return lambda scene: scene.of(state).posts(url, **fields)


MANAGE = {
    FIGHT: [posting(started(4), "rounds/1/fights/1-2/", result="a", seen=UNPLAYED)],
    f"{FIGHT}result/": [saving_from_the_outbox],
    f"{FIGHT}sheet/": [
        posting(started(4, team_size=3), "rounds/1/fights/1-2/sheet/", call=call, position=0, seen=UNPLAYED)
        for call in ("a:men", "time")
    ],
    "rounds/<key>/pair/": [posting(new_tournament(4), "rounds/1/pair/")],
    "rounds/<key>/pair-again/": [posting(edited_draft(), "rounds/1/pair-again/")],
    "rounds/<key>/publish/": [posting(edited_draft(), "rounds/1/publish/")],
    "rounds/<key>/close/": [posting(decided(started(4)), "rounds/1/close/")],
    "rounds/<key>/undo/": [posting(closed(started(4)), "rounds/2/undo/")],
    "rounds/<key>/edit/": [
        posting(started(4), "rounds/1/edit/", form="swap", **{"swap-one": "A", "swap-other": "C"})
    ],
    "share-places/": [posting(closed(started(4, rounds=1)), "share-places/")],
    "clock/": [posting(started(4), "clock/", command="start", minutes=5)],
    "teams/": [posting(started(4), "teams/", names="Noor")],
    "teams/order/": [posting(new_tournament(12), "teams/order/", order="shuffle")],
    "teams/import/": [importing],
    "teams/<team>/": [
        posting(started(4), "teams/1/", form="adjust", **{"adjust-points": "-1", "adjust-reason": "Late"}),
        posting(new_tournament(4), "teams/1/", form="remove"),
    ],
    "check-in/": [posting(new_tournament(4), "check-in/", arrived=1)],
    "registrations/": [approving],
    "share/": [posting(new_tournament(4), "share/", do=action) for action in ("scorer", "invite")],
    "settings/": [changing_settings],
    "history/<change>/restore/": [restoring],
    "copy/": [posting(started(4), "copy/", name="Next week")],
    "delete/": [posting(started(4), "delete/")],
    "restore/": [undeleting],
    "report/": [reporting],
}
API = {
    "/teams": [lambda scene: scene.of(new_tournament(2)).calls_api("teams", {"teams": [{"name": "Noor"}]})],
    "/rounds/<round>/pair": [lambda scene: scene.of(new_tournament(4)).calls_api("rounds/1/pair")],
    "/rounds/<round>/publish": [lambda scene: scene.of(edited_draft()).calls_api("rounds/1/publish")],
    "/rounds/<round>/close": [lambda scene: scene.of(decided(started(4))).calls_api("rounds/1/close")],
    "/rounds/<round>/fights/<a>-<b>": [
        lambda scene: scene.of(started(4)).calls_api("rounds/1/fights/1-2", {"result": "a"}, "put")
    ],
}
CASES = {
    **{f"manage/<slug>/{route}": cases for route, cases in MANAGE.items()},
    **{f"api/tournaments/<slug>{route}": cases for route, cases in API.items()},
    "api/tournaments": [lambda scene: scene.calls_api("", {"name": "Cup"})],
    "new/": [lambda scene: scene.posts("/new/", name="Cup", preset="club", names="Ana\nBen")],
    "open/": [
        lambda scene: scene.posts(
            "/open/", carried=UploadForm.carry(write_document(started(4))), name="Cup", store=""
        )
    ],
    "quick/": [keeping_a_quick_tournament],
    "link/<token>/": [registering, accepting_an_invitation],
    "setup/<token>/": [setting_up],
    "account/": [lambda scene: scene.posts("/account/", token="Script")],
    "account/password/": [
        lambda scene: scene.posts(
            "/account/password/",
            old_password=PASSWORD,
            new_password1="a new phrase",
            new_password2="a new phrase",
        )
    ],
    "account/sign-in/": [
        lambda scene: scene.as_stranger().posts(
            "/account/sign-in/", username=scene.owner.username, password=PASSWORD
        )
    ],
    "account/sign-out/": [lambda scene: scene.posts("/account/sign-out/")],
    "account/sign-up/": [lambda scene: scene.as_stranger().posts("/account/sign-up/", **new_account())],
    "admin/": [in_admin],
}
STORES_NOTHING = {"account/reset/"}  # It only sends a mail.


def test_every_address_that_takes_input_has_a_case():
    taking_input = {route for route, methods, _ in ADDRESSES if {"POST", "PUT"} & set(methods.split())}
    assert taking_input - STORES_NOTHING == CASES.keys() - {"admin/"}


def rows():
    models = [model for model in apps.get_models() if model is not Receipt]
    return {model: list(model.objects.order_by("pk").values_list()) for model in models}


def growth(before, after):
    return {model: len(after[model]) - len(before[model]) for model in before}


def answer(response):
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    return response.status_code, response.get("Location"), response.content, cookies


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    "prepare",
    [pytest.param(case, id=f"{route} {n}") for route, cases in CASES.items() for n, case in enumerate(cases)],
)
def test_sent_twice_is_done_once(prepare, settings):
    settings.OPEN_SIGN_UP = True
    scene = prepare(Scene())
    before = rows()
    first = scene.send()
    once = rows()
    assert first.status_code in (200, 201, 302)
    assert once != before
    assert answer(scene.send()) == answer(first)
    assert rows() == once

    scene, together = prepare(Scene()), Barrier(2)

    def send_at_once(_):
        together.wait()
        try:
            return answer(scene.send())
        finally:
            connection.close()

    start = rows()
    with ThreadPoolExecutor(2) as threads:
        one, other = threads.map(send_at_once, range(2))
    assert (one, one[0]) == (other, first.status_code)
    assert growth(start, rows()) == growth(before, once)


@pytest.mark.django_db(transaction=True)
def test_a_twin_that_was_stored_in_several_turns_leaves_nothing_behind(monkeypatch):
    monkeypatch.setattr(turns, "TURN_SECONDS", 0)
    scene = Scene().posts("/new/", name="Cup", preset="club", names="Ana\nBen")
    scene.send()
    once = rows()
    # As if it had set out before the first one finished.
    monkeypatch.setattr(repeats, "finished_receipt", lambda key: None)
    assert scene.send().status_code == 202
    assert rows() == once


def test_the_same_input_from_a_page_drawn_afresh_is_meant(db):
    scene = Scene().of(started(4))
    for _ in range(2):
        scene.posts("share/", do="scorer").send()
    assert scene.tournament.links.count() == 2


def test_a_refused_request_can_be_sent_again_once_its_cause_is_gone(db):
    scene = Scene().of(started(4)).posts("rounds/1/close/")
    assert scene.send().status_code == 409
    change_tournament(scene.tournament, "test", decided)
    assert scene.send().status_code == 302


def test_a_request_whose_answer_died_with_the_server_is_not_done_again(db):
    scene = Scene().of(started(4)).posts("copy/", name="Next week")
    scene.send()
    Receipt.objects.update(answer=None, created_at=timezone.now() - timedelta(minutes=1))
    assert "had already arrived" in text(scene.send())
    assert scene.owner.tournaments.count() == 2


def test_another_token_with_the_same_key_is_another_request(db):
    for _ in range(2):
        scene = Scene().calls_api("", {"name": "Cup"})
        scene.send()
        assert scene.owner.tournaments.count() == 1


def test_a_new_token_outlasts_a_reload_and_is_stored_nowhere(organiser, owner):
    made = organiser.post("/account/", {"token": "Script", "csrfmiddlewaretoken": "x"}, follow=True)
    token = made.context["token"]
    assert organiser.get("/account/").context["token"] == token
    assert token not in str([*Receipt.objects.values(), dict(organiser.session)])
    owner.api_tokens.update(created_at=timezone.now() - timedelta(minutes=6))
    assert organiser.get("/account/").context["token"] == ""
