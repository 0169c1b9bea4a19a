"""What every public view starts from. It sees the published tournament only, so no draft can show."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from tournaments.engine.stages import stage_of
from tournaments.engine.standings.levels import Standings
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import Round, RoundKey, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.forms.buttons import whole_number
from tournaments.models import Tournament
from tournaments.presenters.navigation import navigation
from tournaments.presenters.text import say
from tournaments.selectors import access
from tournaments.selectors.snapshots import Snapshot, snapshot
from tournaments.views.plumbing.common import tournament_context
from tournaments.views.plumbing.errors import problem

P = ParamSpec("P")


@dataclass
class PublicVisit:
    request: HttpRequest
    tournament: Tournament
    snapshot: Snapshot

    @property
    def state(self) -> TournamentState:
        return self.snapshot.public

    def round(self, key: RoundKey) -> Round:
        round_ = self.state.find_round(key)
        if round_ is None:
            raise NotPaired
        return round_

    @property
    def after(self) -> int | None:
        """The earlier round that the visitor asks to see the standings after."""
        number = whole_number(self.request.GET.get("after"))
        if not number:
            return None
        # The last Swiss round becomes an earlier one when another stage begins.
        swiss_rounds = len(self.state.rounds)
        latest = swiss_rounds if self.state.later_stages else swiss_rounds - 1
        return number if number <= latest else None

    def standings(self) -> Standings:
        if self.after:
            return rank_teams(self.state.after_round(self.after))
        return self.snapshot.standings

    def render(self, template: str, context: Mapping[str, object]) -> HttpResponse:
        shared = tournament_context(self.tournament, self.snapshot, self.state)
        header = {"navigation": navigation(self.tournament.slug), "has_fighters": _has_fighters(self.state)}
        return render(self.request, template, {**shared, **header, **context})


def _has_fighters(state: TournamentState) -> bool:
    """Whether any team fight has a score sheet, from which individuals can be ranked."""
    if state.rules.team_size <= 1:
        return False
    for key, round_ in state.all_rounds():
        if not stage_of(key).fights_are_single_bouts and any(fight.bouts for fight in round_.fights):
            return True
    return False


class NotPaired(Http404):
    """The round does not exist, or is still a draft."""


def public_view(view: Callable[Concatenate[PublicVisit, P], HttpResponse]) -> Callable[..., HttpResponse]:
    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, *args: Any, **kwargs: Any) -> HttpResponse:
        tournament = get_object_or_404(access.existing(), slug=slug)
        # First, since it may bring the row, and so its visibility, up to date.
        seen = snapshot(tournament)
        if not access.may_read(request.user, tournament):
            raise Http404
        try:
            response = view(PublicVisit(request, tournament, seen), *args, **kwargs)
        except NotPaired:
            not_paired = gettext("This round is not paired.")
            response = problem(request, 404, not_paired, tournament.get_absolute_url())
        except Refusal as refusal:
            response = problem(request, 409, say(refusal.message), tournament.get_absolute_url())
        response["Cache-Control"] = "private, no-cache"
        if tournament.visibility != Tournament.Visibility.LISTED:
            response["X-Robots-Tag"] = "noindex"
        return response

    return guarded
