"""Tournaments and accounts for tests."""

import factory
from django.contrib.auth.models import User

from tests.made_up import new_tournament
from tournaments.models import Tournament
from tournaments.services.tournaments import create_tournament

PASSWORD = "correct horse battery"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"user{number}")
    password = factory.django.Password(PASSWORD)


class TournamentFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Tournament

    state = factory.LazyFunction(lambda: new_tournament(8))
    owner = factory.SubFactory(UserFactory)
    visibility = "unlisted"

    @classmethod
    def _create(cls, model_class, *, state, owner, visibility):
        return create_tournament(state, owner, "factory", visibility)
