"""Who is at a tournament's desk, and what they may do there."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec

from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from tournaments.engine import topics
from tournaments.engine.tournament import Fight, Round, RoundKey, TournamentState
from tournaments.engine.wording.messages import Message, Refusal
from tournaments.engine.wording.side_effects import side_effects
from tournaments.engine.wording.vocabulary import area_of
from tournaments.forms.base import ActionForm, refusals_shown_on
from tournaments.models import Link, Tournament
from tournaments.presenters.text import key_text, say
from tournaments.selectors import access
from tournaments.selectors.history import changes_since
from tournaments.selectors.snapshots import Snapshot, snapshot
from tournaments.services.changes import Action, change_tournament
from tournaments.views.manage.questions import SEEN_REVISION, Question, carried_fields, stale_page_question
from tournaments.views.plumbing.common import signed_in, tournament_context
from tournaments.views.plumbing.errors import problem
from tournaments.views.plumbing.htmx import go_to, is_htmx

P = ParamSpec("P")
SESSION_LINKS = "links"


class Role(IntEnum):
    COMPETITOR = 1
    SCORER = 2
    ORGANISER = 3
    OWNER = 4


@dataclass
class ManageVisit:
    request: HttpRequest
    tournament: Tournament
    role: Role
    links: Sequence[Link] = ()  # every link of that role that this browser has opened, oldest first
    topics: Collection[str] = (topics.ROUNDS,)  # what the posted form relies on
    notices: Sequence[str] = ()  # the side effects of the change just made

    @cached_property
    def snapshot(self) -> Snapshot:
        return snapshot(self.tournament)

    @cached_property
    def link(self) -> Link | None:
        """The one in whose name this request acts."""
        return self.links[-1] if self.links else None

    @property
    def areas(self) -> set[int] | None:
        """Those that a scorer is kept to, or None for all."""
        areas = {link.area for link in self.links}
        return {area for area in areas if area} if areas and None not in areas else None

    @property
    def organises(self) -> bool:
        return self.role >= Role.ORGANISER

    @property
    def state(self) -> TournamentState:
        return self.snapshot.state if self.organises else self.snapshot.public

    @property
    def user(self) -> User:
        return signed_in(self.request)

    @property
    def actor(self) -> str:
        if self.link is None:
            return self.user.username
        team = self.state.team.get(self.link.team) if self.link.team is not None else None
        return self.state.label[team.id] if team else f"{self.link.label or '#' + str(self.link.pk)} (scorer)"

    def reverse(self, name: str, *args: object) -> str:
        """The address of this tournament's route `manage:name`."""
        return reverse(f"manage:{name}", args=(self.tournament.slug, *args))

    def url(self, path: str = "") -> str:
        return self.tournament.manage_url + path

    def round_url(self, key: RoundKey, path: str = "") -> str:
        return self.url(f"rounds/{key_text(key)}/{path}")

    def round(self, key: RoundKey) -> Round:
        round_ = self.state.find_round(key)
        if round_ is None:
            raise Http404
        return round_

    def check_table(self, fight: Fight) -> None:
        if not self.links:
            return
        area = area_of(self.state, fight.table)
        fitting = [link for link in self.links if link.area in (None, area)]
        if not fitting:
            raise PermissionDenied(gettext("Your link is for another area."))
        self.link = fitting[-1]

    def relies_on(self, *relied_on: str) -> None:
        """Ask before going on, if any of these has changed since the form's page was drawn."""
        self.topics = relied_on
        seen = self.request.POST.get(SEEN_REVISION, "")
        if not (seen.isascii() and seen.isdecimal() and len(seen) < 19):
            return
        if changes := changes_since(self.tournament, int(seen), relied_on):
            self.refresh()
            raise stale_page_question(changes)

    def change(self, action: Action, *, restores: Message | None = None) -> None:
        """Store the change, and tell the organiser of whatever else it did."""

        def checked(state: TournamentState) -> TournamentState:
            # Within the action, so that it runs again if someone else writes first.
            self.relies_on(*self.topics)
            changed = action(state)
            self.notices = [say(line) for line in side_effects(state, changed)]
            return changed

        self.snapshot = change_tournament(self.tournament, self.actor, checked, restores=restores)
        if not is_htmx(self.request):
            for notice in self.notices:
                messages.warning(self.request, notice)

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
            template, tournament_context(self.tournament, self.snapshot, self.state) | context, status
        )

    def render_part(self, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
        """Without what the page around it needs, such as the standings."""
        manage = {
            "manage": self.url(),
            "organises": self.organises,
            "owns": self.role == Role.OWNER,
            "token": get_token(self.request),
            "revision": str(self.snapshot.revision),
        }
        return render(self.request, template, manage | context, status=status)

    def ask(self, question: Question) -> HttpResponse:
        if is_htmx(self.request):
            return problem(self.request, 409, question.title)
        context = {"question": question, "fields": carried_fields(self.request.POST, question.answer)}
        return self.render("manage/confirm.html", context, question.status)

    @property
    def posted(self) -> Any:
        return self.request.POST if self.request.method == "POST" else None

    @property
    def form_status(self) -> int:
        """A form that is shown again after a post was refused."""
        return 422 if self.request.method == "POST" else 200


def _held_links(request: HttpRequest, tournament: Tournament) -> list[Link]:
    tokens = list(request.session.get(SESSION_LINKS, {}).get(tournament.slug, {}).values())
    if not tokens:
        return []
    return sorted(tournament.links.filter(token__in=tokens), key=lambda link: tokens.index(link.token))


def _desk(request: HttpRequest, slug: str, least: Role) -> ManageVisit | HttpResponse:
    tournament = access.existing().filter(slug=slug).first()
    held = []
    if tournament:
        if least != Role.COMPETITOR and access.organises(request.user, tournament):
            role = Role.OWNER if access.owns(request.user, tournament) else Role.ORGANISER
            if role < least:
                raise PermissionDenied(gettext("Only the tournament’s owner can do this."))
            return ManageVisit(request, tournament, role)
        held = _held_links(request, tournament)
        wanted = {Role.COMPETITOR: Link.Kind.COMPETITOR, Role.SCORER: Link.Kind.SCORER}.get(least)
        fitting = [link for link in held if link.kind == wanted]
        if working := [link for link in fitting if not link.revoked]:
            return ManageVisit(request, tournament, least, working)
        if fitting:
            raise PermissionDenied(gettext("This link no longer works. Ask the organiser for a new one."))
    if held:
        raise PermissionDenied(gettext("Your link does not allow this."))
    if request.user.is_authenticated:
        raise Http404
    back = request.get_full_path() if request.method == "GET" else f"/manage/{slug}/"
    return go_to(request, redirect_to_login(back).url)


def manage_view(
    least: Role, *methods: str
) -> Callable[[Callable[Concatenate[ManageVisit, P], HttpResponse]], Callable[..., HttpResponse]]:
    """Let in `least` and above. A question, or a refusal that the view leaves unhandled, gets its own page."""

    def decorate(view: Callable[Concatenate[ManageVisit, P], HttpResponse]) -> Callable[..., HttpResponse]:
        @never_cache
        @require_http_methods(list(methods or ("GET", "POST")))
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, *args: Any, **kwargs: Any) -> HttpResponse:
            manage = _desk(request, slug, least)
            if not isinstance(manage, ManageVisit):
                return manage
            try:
                return view(manage, *args, **kwargs)
            except Question as question:
                return manage.ask(question)
            except Refusal as refusal:
                back = manage.url("report/" if manage.role == Role.COMPETITOR else "")
                return problem(request, 409, say(refusal.message), back)

        return guarded

    return decorate
