"""What someone without an account may try, and how often."""

import pytest
from django.contrib.auth.models import User

from tests.factories import PASSWORD

NEW_ACCOUNT = {"username": "kim", "password1": PASSWORD, "password2": PASSWORD}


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
    by_the_admin = client.post("/admin/login/", {"username": "owner", "password": PASSWORD})
    assert by_the_admin["Location"] == "/account/sign-in/"


def test_signing_up_is_throttled(db, client, settings):
    settings.OPEN_SIGN_UP = True
    assert [client.post("/account/sign-up/").status_code for _ in range(21)] == [422] * 20 + [429]


@pytest.mark.parametrize(
    ("url", "wrong"), [("/link/guess/", 404), ("/setup/guess/", 410), ("/api/tournaments", 401)]
)
def test_guessing_a_token_is_throttled(db, client, url, wrong):
    statuses = [client.get(url, headers={"Authorization": "Bearer x"}).status_code for _ in range(31)]
    assert statuses == [wrong] * 30 + [429]
