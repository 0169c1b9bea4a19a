"""Accepting an invitation to be a co-organiser."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tournaments.engine.wording.messages import Refusal
from tournaments.forms.accounts import SignUpForm
from tournaments.models import Link
from tournaments.presenters.text import say
from tournaments.services.links import accept_invitation
from tournaments.views.plumbing.common import signed_in
from tournaments.views.plumbing.errors import problem


def invitation_page(request: HttpRequest, link: Link) -> HttpResponse:
    """Whoever is not signed in makes an account on the way."""
    posted = request.POST if request.method == "POST" else None
    form = None if request.user.is_authenticated else SignUpForm(posted)
    if posted is not None and (form is None or form.is_valid()):
        try:
            _accept(request, link, form)
        except Refusal as refusal:
            return problem(request, 410, say(refusal.message))
        return redirect("manage:home", link.tournament.slug)
    context = {"tournament": link.tournament, "form": form}
    return render(request, "site/invitation.html", context, status=200 if posted is None else 422)


def _accept(request: HttpRequest, link: Link, sign_up: SignUpForm | None) -> None:
    if sign_up is None:
        accept_invitation(link, lambda: signed_in(request))
    else:
        user = accept_invitation(link, sign_up.save)
        login(request, user)
