"""Approving and declining the entries that people have sent in themselves."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.services import registration
from tournaments.views.manage.questions import Question
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import whole_number


@manage_view(Role.ORGANISER, "POST")
def decide(manage: ManageVisit) -> HttpResponse:
    if declined := whole_number(manage.posted.get("decline")):
        _ask_before_declining(manage, declined)
        registration.decline_registration(manage.tournament, manage.actor, declined)
    elif "approve" in manage.posted:
        chosen = whole_number(manage.posted["approve"])
        manage.relies_on(topics.ROUNDS, *([] if chosen else [topics.REGISTRATIONS]))
        registration.approve_registrations(manage.tournament, manage.actor, chosen)
    return redirect(manage.url("teams/"))


def _ask_before_declining(manage: ManageVisit, chosen: int) -> None:
    waiting = manage.tournament.registrations.filter(pk=chosen).first()
    if waiting and "confirm" not in manage.posted:
        title = gettext("Decline the registration of %(name)s?") % {"name": waiting.name}
        lines = [gettext("This cannot be undone: they would have to register again.")]
        raise Question(title, lines, gettext("Decline"), {"confirm": "1"}, danger=True)
