"""Who is at a tournament's desk, and what they may do there."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tournaments.engine.event import Event, Fight, Round, RoundKey
from tournaments.engine.messages import Refusal
from tournaments.engine.words import area_of
from tournaments.forms.base import ActionForm, refusals_shown_on
from tournaments.models import Link, Tournament
from tournaments.presenters.text import key_text, say
from tournaments.selectors import access
from tournaments.selectors.snapshots import Snapshot, snapshot
from tournaments.services.changes import Action, change_event
from tournaments.views.common import signed_in, tournament_context
from tournaments.views.errors import problem
from tournaments.views.htmx import go_to

P = ParamSpec("P")
SESSION_LINKS = "links"


class Role(IntEnum):
    COMPETITOR = 1
    SCORER = 2
    ORGANISER = 3
    OWNER = 4


@dataclass
class Desk:
    request: HttpRequest
    tournament: Tournament
    role: Role
    link: Link | None = None

    @cached_property
    def snapshot(self) -> Snapshot:
        return snapshot(self.tournament)

    @property
    def organises(self) -> bool:
        return self.role >= Role.ORGANISER

    @property
    def event(self) -> Event:
        return self.snapshot.event if self.organises else self.snapshot.public

    @property
    def user(self) -> User:
        return signed_in(self.request)

    @property
    def actor(self) -> str:
        if self.link is None:
            return self.user.username
        team = self.event.team.get(self.link.team) if self.link.team is not None else None
        return team.name if team else f"{self.link.label or '#' + str(self.link.pk)} (scorer)"

    def url(self, path: str = "") -> str:
        return self.tournament.manage_url + path

    def round_url(self, key: RoundKey, path: str = "") -> str:
        return self.url(f"rounds/{key_text(key)}/{path}")

    def round(self, key: RoundKey) -> Round:
        round_ = self.event.find_round(key)
        if round_ is None:
            raise Http404
        return round_

    def check_table(self, fight: Fight) -> None:
        if self.link and self.link.area and area_of(self.event, fight.table) != self.link.area:
            raise PermissionDenied(gettext("Your link is for another area."))

    def change(self, action: Action) -> None:
        self.snapshot = change_event(self.tournament, self.actor, action)

    def refresh(self) -> None:
        """After a refusal, which may have come from a newer state than this request began with."""
        self.tournament.refresh_from_db()
        self.snapshot = snapshot(self.tournament)

    def submit(self, form: ActionForm) -> bool:
        if form.is_valid():
            with refusals_shown_on(form):
                self.change(form.apply)
        return form.is_valid()

    def render(self, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
        return self.render_part(
            template, tournament_context(self.tournament, self.snapshot, self.event) | context, status
        )

    def render_part(self, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
        """Without what the page around it needs, such as the standings."""
        desk = {
            "manage": self.url(),
            "organises": self.organises,
            "owns": self.role == Role.OWNER,
            "token": get_token(self.request),
        }
        return render(self.request, template, desk | context, status=status)

    @property
    def posted(self) -> Any:
        return self.request.POST if self.request.method == "POST" else None

    @property
    def form_status(self) -> int:
        """A form that is shown again after a post was refused."""
        return 422 if self.request.method == "POST" else 200


def _desk(request: HttpRequest, slug: str, least: Role) -> Desk | HttpResponse:
    tournament = access.existing().filter(slug=slug).first()
    links = []
    if tournament:
        if least != Role.COMPETITOR and access.organises(request.user, tournament):
            role = Role.OWNER if access.owns(request.user, tournament) else Role.ORGANISER
            if role < least:
                raise PermissionDenied(gettext("Only the tournament’s owner can do this."))
            return Desk(request, tournament, role)
        held = request.session.get(SESSION_LINKS, {}).get(slug, {})
        links = list(tournament.links.filter(token__in=held.values())) if held else []
        wanted = {Role.COMPETITOR: Link.Kind.COMPETITOR, Role.SCORER: Link.Kind.SCORER}.get(least)
        for link in links:
            if link.kind == wanted:
                if link.revoked:
                    raise PermissionDenied(
                        gettext("This link no longer works. Ask the organiser for a new one.")
                    )
                return Desk(request, tournament, least, link)
    if links:
        raise PermissionDenied(gettext("Your link does not allow this."))
    if request.user.is_authenticated:
        raise Http404
    back = request.get_full_path() if request.method == "GET" else f"/manage/{slug}/"
    return go_to(request, redirect_to_login(back).url)


def at_desk(
    least: Role, *methods: str
) -> Callable[[Callable[Concatenate[Desk, P], HttpResponse]], Callable[..., HttpResponse]]:
    """Let in `least` and above. A refusal that the view leaves unhandled gets a page of its own."""

    def decorate(view: Callable[Concatenate[Desk, P], HttpResponse]) -> Callable[..., HttpResponse]:
        @never_cache
        @require_http_methods(list(methods or ("GET", "POST")))
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, *args: Any, **kwargs: Any) -> HttpResponse:
            desk = _desk(request, slug, least)
            if not isinstance(desk, Desk):
                return desk
            try:
                return view(desk, *args, **kwargs)
            except Refusal as refusal:
                back = desk.url("report/" if desk.role == Role.COMPETITOR else "")
                return problem(request, 409, say(refusal.message), back)

        return guarded

    return decorate
