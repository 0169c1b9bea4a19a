"""Who has been let in: secret links, co-organisers and API tokens."""

from collections.abc import Collection, Sequence
from datetime import datetime

from django.contrib.auth.models import User
from django.db.models import QuerySet

from tournaments.models import ApiToken, Link, Tournament
from tournaments.selectors.access import token_digest


def find_link(tournament: Tournament, link: int) -> Link | None:
    return tournament.links.filter(pk=link).first()


def links_with_tokens(tournament: Tournament, tokens: Sequence[str]) -> list[Link]:
    """In the order of the tokens, and including those that were revoked."""
    found = tournament.links.filter(token__in=tokens)
    return sorted(found, key=lambda link: tokens.index(link.token))


def shared_links(tournament: Tournament) -> QuerySet[Link]:
    """The working links that are not personal, oldest first."""
    return tournament.links.filter(revoked=False).exclude(kind=Link.Kind.COMPETITOR).order_by("pk")


def _personal_links(tournament: Tournament) -> QuerySet[Link]:
    """Those that work. A link outlasts its team's removal."""
    return tournament.links.filter(kind=Link.Kind.COMPETITOR, revoked=False)


def personal_link_of(tournament: Tournament, team: int) -> Link | None:
    return _personal_links(tournament).filter(team=team).first()


def personal_links_of(tournament: Tournament, teams: Collection[int]) -> list[Link]:
    return [link for link in _personal_links(tournament).order_by("team") if link.team in teams]


def teams_with_personal_link(tournament: Tournament) -> set[int | None]:
    return set(_personal_links(tournament).values_list("team", flat=True))


def co_organisers(tournament: Tournament) -> QuerySet[User]:
    return tournament.organisers.order_by("username")


def find_co_organiser(tournament: Tournament, user: int) -> User | None:
    return tournament.organisers.filter(pk=user).first()


def api_tokens(user: User) -> QuerySet[ApiToken]:
    return user.api_tokens.order_by("pk")


def made_token_since(user: User, token: str, since: datetime) -> bool:
    return user.api_tokens.filter(digest=token_digest(token), created_at__gt=since).exists()
