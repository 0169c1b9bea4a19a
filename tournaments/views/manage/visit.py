"""Who is on a tournament's manage pages, and what they may do there."""

from collections.abc import Callable, Collection, Mapping, Sequence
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
from tournaments.presenters.asking import CONFIRM, Question, stale_page_question
from tournaments.presenters.tabs import organiser_tabs
from tournaments.presenters.text import say
from tournaments.selectors import access
from tournaments.selectors.history import changes_since
from tournaments.selectors.sharing import links_with_tokens
from tournaments.selectors.snapshots import Snapshot, snapshot
from tournaments.services.changes import Action, change_tournament
from tournaments.views.manage.questions import SEEN_REVISION, carried_fields
from tournaments.views.plumbing.common import posted_data, signed_in, tournament_context
from tournaments.views.plumbing.errors import problem
from tournaments.views.plumbing.htmx import go_to, is_htmx

P = ParamSpec("P")
SESSION_LINKS = "links"
_MOST_REVISION_DIGITS = 18  # as many as a 64-bit column always holds


class Role(IntEnum):
    COMPETITOR = 1
    SCORER = 2
    ORGANISER = 3
    OWNER = 4


_LINK_KINDS = {Role.COMPETITOR: Link.Kind.COMPETITOR, Role.SCORER: Link.Kind.SCORER}


@dataclass
class ManageVisit:
    """One request to a manage page, by someone who has been let in."""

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
        if not areas or None in areas:
            return None
        return {area for area in areas if area}

    @property
    def owns(self) -> bool:
        return self.role == Role.OWNER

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
        if self.link.team in self.state.team:
            return self.state.label[self.link.team]
        name = self.link.label or f"#{self.link.pk}"
        return f"{name} (scorer)"

    @property
    def posted(self) -> Any:
        """What to bind a form to: None unless this is a POST."""
        return posted_data(self.request)

    @property
    def is_confirmed(self) -> bool:
        """Whether the form comes back with a yes to its question."""
        return CONFIRM in self.request.POST

    @property
    def form_status(self) -> int:
        """A form that is shown again after a post was refused."""
        return 422 if self.request.method == "POST" else 200

    def reverse(self, name: str, *args: object) -> str:
        """The address of this tournament's route `manage:name`."""
        return reverse(f"manage:{name}", args=(self.tournament.slug, *args))

    def round(self, key: RoundKey) -> Round:
        round_ = self.state.find_round(key)
        if round_ is None:
            raise Http404
        return round_

    def check_owner(self) -> None:
        if not self.owns:
            raise PermissionDenied(gettext("Only the tournament’s owner can do this."))

    def check_table(self, fight: Fight) -> None:
        """Refuse a fight outside a scorer's areas, and act in the name of the link that covers it."""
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
        if not (seen.isascii() and seen.isdecimal() and len(seen) <= _MOST_REVISION_DIGITS):
            return
        changes = changes_since(self.tournament, int(seen), relied_on)
        if changes:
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

    def render(self, template: str, context: Mapping[str, object], status: int = 200) -> HttpResponse:
        around = tournament_context(self.tournament, self.snapshot, self.state)
        tabs = organiser_tabs(self.tournament.slug, self.state)
        return self.render_part(template, {**around, "tabs": tabs, **context}, status)

    def render_part(self, template: str, context: Mapping[str, object], status: int = 200) -> HttpResponse:
        """Without what the page around it needs, such as the standings."""
        visit = {
            "tournament": self.tournament,
            "organises": self.organises,
            "owns": self.owns,
            "token": get_token(self.request),
            "revision": str(self.snapshot.revision),
        }
        return render(self.request, template, {**visit, **context}, status=status)

    def ask(self, question: Question) -> HttpResponse:
        if is_htmx(self.request):
            return problem(self.request, 409, question.title)
        context = {"question": question, "fields": carried_fields(self.request.POST, question.answer)}
        return self.render("manage/confirm.html", context, question.status)


def _held_links(request: HttpRequest, tournament: Tournament) -> list[Link]:
    """Those that this browser has opened, oldest first."""
    by_tournament = request.session.get(SESSION_LINKS, {})
    tokens = list(by_tournament.get(tournament.slug, {}).values())
    return links_with_tokens(tournament, tokens) if tokens else []


def _visit_by_account(request: HttpRequest, tournament: Tournament, least: Role) -> ManageVisit | None:
    # A competitor's page is about one team, which only a link can name.
    if least == Role.COMPETITOR or not access.organises(request.user, tournament):
        return None
    role = Role.OWNER if access.owns(request.user, tournament) else Role.ORGANISER
    manage = ManageVisit(request, tournament, role)
    if least == Role.OWNER:
        manage.check_owner()
    return manage


def _visit_by_link(request: HttpRequest, tournament: Tournament, least: Role) -> ManageVisit | None:
    held = _held_links(request, tournament)
    if not held:
        return None
    fitting = [link for link in held if link.kind == _LINK_KINDS.get(least)]
    if not fitting:
        raise PermissionDenied(gettext("Your link does not allow this."))
    working = [link for link in fitting if not link.revoked]
    if not working:
        raise PermissionDenied(gettext("This link no longer works. Ask the organiser for a new one."))
    return ManageVisit(request, tournament, least, working)


def _let_in(request: HttpRequest, slug: str, least: Role) -> ManageVisit | None:
    tournament = access.find_existing(slug)
    if tournament is None:
        return None
    return _visit_by_account(request, tournament, least) or _visit_by_link(request, tournament, least)


def _turn_away(request: HttpRequest, slug: str) -> HttpResponse:
    """The same whether or not the tournament exists, so that a private one stays unknown."""
    if request.user.is_authenticated:
        raise Http404
    back = request.get_full_path() if request.method == "GET" else reverse("manage:home", args=[slug])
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
            manage = _let_in(request, slug, least)
            if manage is None:
                return _turn_away(request, slug)
            try:
                return view(manage, *args, **kwargs)
            except Question as question:
                return manage.ask(question)
            except Refusal as refusal:
                back = manage.reverse("report" if manage.role == Role.COMPETITOR else "home")
                return problem(request, 409, say(refusal.message), back)

        return guarded

    return decorate
