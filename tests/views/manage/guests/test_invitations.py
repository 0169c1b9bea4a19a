"""Becoming a co-organiser."""

from django.contrib.auth.models import User
from django.test import Client

from tests.factories import PASSWORD
from tests.made_up import (
    started,
)
from tests.pages import text
from tournaments.models import Link
from tournaments.services import links

NEW_ACCOUNT = {"username": "kim", "password1": PASSWORD, "password2": PASSWORD}


def test_an_invitation_makes_one_co_organiser_even_with_sign_up_closed(store, client):
    tournament = store(started(4))
    url = links.create_link(tournament, "owner", Link.Kind.INVITATION, "").get_absolute_url()
    assert "Close round" in text(client.post(url, NEW_ACCOUNT, follow=True))
    assert Client().post(url, NEW_ACCOUNT | {"username": "eve"}).status_code == 410
    assert [user.username for user in tournament.organisers.all()] == ["kim"]
    assert not User.objects.filter(username="eve").exists()
