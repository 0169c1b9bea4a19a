"""Opening a secret link."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from tournaments.models import Link
from tournaments.selectors.guests import link_with_token
from tournaments.views.manage.guests.invitations import invitation_page
from tournaments.views.manage.guests.registration import registration_page
from tournaments.views.manage.visit import SESSION_LINKS
from tournaments.views.plumbing.errors import problem
from tournaments.views.plumbing.throttle import WRONG_TOKEN


@never_cache
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    link = link_with_token(token)
    if link is None:
        # Only now, since a whole venue shares one address and a valid link must always work.
        if WRONG_TOKEN.is_spent(request):
            return WRONG_TOKEN.refusal(request)
        WRONG_TOKEN.count(request)
        raise Http404
    if link.revoked or link.tournament.deleted_at:
        return problem(request, 410, gettext("This link no longer works. Ask the organiser for a new one."))
    if link.kind == Link.Kind.INVITATION:
        return invitation_page(request, link)
    if link.kind == Link.Kind.REGISTRATION:
        return registration_page(request, link.tournament)
    return _hold(request, link)


def _hold(request: HttpRequest, link: Link) -> HttpResponse:
    """The session takes the link's place, so that the secret is in no later address.

    A phone may hold several links. The address says which one a tab is for.
    """
    slug = link.tournament.slug
    by_tournament = request.session.get(SESSION_LINKS, {})
    others = {name: token for name, token in by_tournament.get(slug, {}).items() if token != link.token}
    newest_last = others | {f"link {link.pk}": link.token}
    request.session[SESSION_LINKS] = by_tournament | {slug: newest_last}

    if link.kind == Link.Kind.COMPETITOR:
        return redirect(reverse("manage:report", args=[slug], query={"team": link.team}))
    if link.area and others:
        return redirect(reverse("manage:home", args=[slug], query={"area": link.area}))
    return redirect("manage:home", slug)
