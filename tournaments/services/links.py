"""Letting others in: secret links, co-organisers and API tokens."""

import secrets
from collections.abc import Callable

from django.contrib.auth.models import User
from django.utils.crypto import salted_hmac

from tournaments.engine import topics
from tournaments.engine.checks.tournament import check_range
from tournaments.engine.text import clean_text
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.models import Link, Tournament
from tournaments.selectors.access import token_digest
from tournaments.services.changes import editing

_MADE = {
    Link.Kind.INVITATION: gettext_noop("An invitation for a co-organiser was made. %(label)s"),
    Link.Kind.SCORER: gettext_noop("A scorer link was made. %(label)s"),
}


def create_link(
    tournament: Tournament, actor: str, kind: Link.Kind, label: str, area: int | None = None
) -> Link:
    with editing(tournament, actor) as edit:
        check_range(gettext_noop("Shiaijo or courts"), area, 1, edit.state.rules.areas)
        link = edit.tournament.links.create(kind=kind, label=clean_text(label), area=area)
        edit.note(_MADE[kind], label=link.label)
    return link


def create_personal_links(tournament: Tournament, actor: str, only: int | None = None) -> None:
    """One for each team that has none, or only for that team."""
    with editing(tournament, actor) as edit:
        working = edit.tournament.links.filter(kind=Link.Kind.COMPETITOR, revoked=False)
        served = set(working.values_list("team", flat=True))
        made = Link.objects.bulk_create(
            Link(tournament_id=tournament.pk, kind=Link.Kind.COMPETITOR, team=team.id)
            for team in edit.state.teams
            if team.id not in served and only in (None, team.id)
        )
        if made:
            edit.topics.append(topics.LINKS)
            edit.note(gettext_noop("Personal links were made: %(count)s."), count=len(made))


def revoke_links(tournament: Tournament, actor: str, **which: object) -> None:
    with editing(tournament, actor) as edit:
        if count := edit.tournament.links.filter(revoked=False, **which).update(revoked=True):
            edit.note(gettext_noop("Links were revoked: %(count)s."), count=count)


def accept_invitation(link: Link, get_user: Callable[[], User]) -> User:
    """`get_user` may create the account, which then exists only if the invitation was still good."""
    with editing(link.tournament, "") as edit:
        # Under the lock, so that one invitation lets one person in.
        if not Link.objects.filter(pk=link.pk, revoked=False).update(revoked=True):
            raise Refusal(gettext_noop("This link no longer works. Ask the organiser for a new one."))
        user = get_user()
        edit.actor = user.username
        edit.tournament.organisers.add(user)
        edit.note(gettext_noop("%(name)s joined as a co-organiser."), name=user.username)
    return user


def remove_organiser(tournament: Tournament, actor: str, user: int) -> None:
    with editing(tournament, actor) as edit:
        for organiser in edit.tournament.organisers.filter(pk=user):
            edit.tournament.organisers.remove(organiser)
            edit.note(gettext_noop("%(name)s is no longer a co-organiser."), name=organiser.username)


def create_api_token(user: User, name: str, seed: str | None = None) -> str:
    """Only its digest is stored. Whoever keeps the seed for a while can work it out again, with `token_from`."""
    token = token_from(seed or secrets.token_urlsafe(32))
    user.api_tokens.create(name=clean_text(name), digest=token_digest(token))
    return token


def token_from(seed: str) -> str:
    return salted_hmac("api token", seed, algorithm="sha256").hexdigest()


def revoke_api_token(user: User, token: int) -> None:
    user.api_tokens.filter(pk=token).delete()
