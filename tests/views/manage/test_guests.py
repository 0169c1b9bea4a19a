import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.events import A, B, closed, new_tournament, started
from tests.factories import PASSWORD
from tests.pages import stored, text
from tournaments.models import Link
from tournaments.services import links, registration
from tournaments.services.changes import change_tournament

NEW_ACCOUNT = {"username": "kim", "password1": PASSWORD, "password2": PASSWORD}


def test_an_invitation_makes_one_co_organiser_even_with_sign_up_closed(store, client):
    tournament = store(started(4))
    url = links.create_link(tournament, "owner", Link.Kind.INVITATION, "").get_absolute_url()
    assert "Close round" in text(client.post(url, NEW_ACCOUNT, follow=True))
    assert Client().post(url, NEW_ACCOUNT | {"username": "eve"}).status_code == 410
    assert [user.username for user in tournament.organisers.all()] == ["kim"]
    assert not User.objects.filter(username="eve").exists()


def test_registration_has_a_cap_a_waiting_list_and_needs_approval(store, organiser):
    tournament = store(new_tournament(2))
    registration.open_registration(tournament, "owner", 3)
    url, visitor = tournament.links.get().get_absolute_url(), Client()
    answers = [text(visitor.post(url, {"name": name}, follow=True)) for name in ("Noor", "Ivo", "noor", "A")]
    assert "You are registered" in answers[0]
    assert "number 1 on the waiting list" in answers[1]
    assert all("is already registered" in answer for answer in answers[2:])
    assert len(stored(tournament).teams) == 2
    organiser.post(f"{tournament.manage_url}registrations/", {"approve": ""})
    assert [team.name for team in stored(tournament).teams] == ["A", "B", "Noor"]
    assert [waiting.name for waiting in tournament.registrations.all()] == ["Ivo"]


@pytest.fixture
def reporting(store):
    tournament = store(started(4))
    links.create_personal_links(tournament, "owner")

    def report(team, result, fight="1/1-2"):
        client = Client()
        client.get(tournament.links.get(team=team).get_absolute_url())
        return client.post(
            f"{tournament.manage_url}report/", {"result": result, "fight": f"{fight}/{team}"}, follow=True
        )

    return tournament, report


def test_two_matching_reports_stand(reporting):
    tournament, report = reporting
    report(A, "b")
    report(A, "b")
    assert stored(tournament).rounds[0].fights[0].result is None
    report(B, "b")
    assert stored(tournament).rounds[0].fights[0].result == "b"
    assert "The result is already in" in text(report(A, "a"))


def test_a_dispute_goes_to_the_organiser(reporting, organiser):
    tournament, report = reporting
    report(A, "a")
    assert "The reports differ" in text(report(B, "b"))
    page = text(organiser.get(f"{tournament.manage_url}rounds/1/"))
    assert "report different results. Enter the right one: Fight 1" in page
    assert "B reported: B won." in page
    assert stored(tournament).rounds[0].fights[0].result is None


def test_a_competitor_reports_neither_another_fight_nor_an_old_one(reporting):
    tournament, report = reporting
    assert report(A, "a", "1/3-4").status_code == 422
    report(A, "a")
    change_tournament(tournament, "owner", closed)
    assert report(B, "a").status_code == 422
    assert not tournament.reports.exists()


@pytest.mark.parametrize("is_open", [False, True])
def test_strangers_sign_up_only_where_the_setting_allows(db, client, settings, is_open):
    settings.OPEN_SIGN_UP = is_open
    client.post("/account/sign-up/", NEW_ACCOUNT)
    assert list(User.objects.values_list("is_staff", flat=True)) == [False] * is_open


def test_guessing_a_password_is_throttled_and_the_admin_has_no_way_round(owner, client):
    tries = [
        client.post("/account/sign-in/", {"username": " Owner"[n % 2 :], "password": "x"}).status_code
        for n in range(11)
    ]
    assert tries == [200] * 10 + [429]
    assert (
        client.post("/admin/login/", {"username": "owner", "password": PASSWORD})["Location"]
        == "/account/sign-in/"
    )


def test_signing_up_is_throttled(db, client, settings):
    settings.OPEN_SIGN_UP = True
    assert [client.post("/account/sign-up/").status_code for _ in range(21)] == [422] * 20 + [429]


@pytest.mark.parametrize(
    ("url", "wrong"), [("/link/guess/", 404), ("/setup/guess/", 410), ("/api/tournaments", 401)]
)
def test_guessing_a_token_is_throttled(db, client, url, wrong):
    assert [client.get(url, headers={"Authorization": "Bearer x"}).status_code for _ in range(31)] == [
        wrong
    ] * 30 + [429]
