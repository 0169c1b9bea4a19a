"""A quick tournament becomes a tournament of its organiser's, once."""

from hashlib import sha256

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from tournaments.engine.tournament import TournamentState
from tournaments.formats.document import write_document
from tournaments.selectors.kept import kept_tournament
from tournaments.services.tournaments import create_tournament
from tournaments.views.plumbing.common import signed_in
from tournaments.views.plumbing.htmx import go_to


def keep(request: HttpRequest, state: TournamentState) -> HttpResponse:
    if not request.user.is_authenticated:
        # The browser holds the tournament meanwhile, and its script sends it again on seeing `keep`.
        sign_in = redirect_to_login(f"{request.path}?keep")
        return go_to(request, sign_in.url)
    user = signed_in(request)
    # Known by its content: after going back, the same tournament comes in a new form with other fields.
    digest = sha256(write_document(state)).hexdigest()
    memo = f"kept {digest}"
    tournament = kept_tournament(user, request.session.get(memo, ""))
    if tournament is None:
        tournament = create_tournament(state, user, user.username)
    request.session[memo] = tournament.slug
    return go_to(request, tournament.manage_url)
