"""Who may see and run which tournaments."""

from hashlib import sha256
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Func, OuterRef, Q, QuerySet, Subquery

from tournaments.engine.tournament import SWISS
from tournaments.models import Round, Team, Tournament
from tournaments.selectors.unfinished import UNFINISHED

Visitor = AbstractBaseUser | AnonymousUser


def existing() -> QuerySet[Tournament]:
    return Tournament.objects.filter(deleted_at=None)


def find_existing(slug: str) -> Tournament | None:
    return existing().filter(slug=slug).first()


def listed() -> QuerySet[Tournament]:
    return existing().filter(visibility=Tournament.Visibility.LISTED).order_by("-revision")


def owned_by(user: User) -> QuerySet[Tournament]:
    owned = Q(owner=user)
    if user.is_superuser:
        # What a command stored without an owner falls to the administrators.
        owned |= Q(owner=None)
    return Tournament.objects.filter(owned).exclude(revision=UNFINISHED)


def run_by(user: User) -> QuerySet[Tournament]:
    shared = Tournament.objects.filter(pk__in=user.shared_tournaments.values("pk"))
    return (owned_by(user) | shared).order_by("-revision")


def existing_run_by(user: User) -> QuerySet[Tournament]:
    return run_by(user).filter(deleted_at=None)


def restorable_by(user: User) -> QuerySet[Tournament]:
    """The last to be deleted comes first."""
    return owned_by(user).exclude(deleted_at=None).order_by("-deleted_at")


def with_progress(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Adds `entries`, `played` (the published Swiss rounds) and the `running_stage`, if a round is on."""

    def count(rows: QuerySet[Any]) -> Subquery:
        return Subquery(rows.filter(tournament=OuterRef("pk")).values(n=Func("pk", function="COUNT")))

    published = Round.objects.filter(stage=SWISS).exclude(state=Round.State.DRAFT)
    running = Round.objects.filter(tournament=OuterRef("pk")).exclude(state=Round.State.CLOSED)
    return tournaments.annotate(
        entries=count(Team.objects.all()),
        played=count(published),
        running_stage=Subquery(running.values("stage")),
    )


def owns(user: Visitor, tournament: Tournament) -> bool:
    return isinstance(user, User) and (user.pk == tournament.owner_id or user.is_superuser)


def organises(user: Visitor, tournament: Tournament) -> bool:
    if owns(user, tournament):
        return True
    return user.is_authenticated and tournament.organisers.filter(pk=user.pk).exists()


def may_read(user: Visitor, tournament: Tournament) -> bool:
    return tournament.visibility != Tournament.Visibility.PRIVATE or organises(user, tournament)


def token_digest(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def user_with_token(token: str) -> User | None:
    return User.objects.filter(api_tokens__digest=token_digest(token), is_active=True).first()
