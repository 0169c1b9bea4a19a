"""What has happened in a tournament, and bringing back what a change took away."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.wording.messages import unpack
from tournaments.presenters.asking import restore_question
from tournaments.selectors.history import history_of
from tournaments.services import checkpoints
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import paged

_CHANGES_ON_A_PAGE = 50


@manage_view(Role.ORGANISER, "GET")
def history_page(manage: ManageVisit) -> HttpResponse:
    page = paged(manage.request, history_of(manage.tournament), _CHANGES_ON_A_PAGE)
    changes = [{**change, "lines": unpack(change["lines"])} for change in page]
    return manage.render("manage/history.html", {"tab": "history", "page": page, "changes": changes})


@manage_view(Role.ORGANISER)
def restore(manage: ManageVisit, change: int) -> HttpResponse:
    found = checkpoints.find_restore(manage.tournament, change)
    if manage.posted is None:
        raise restore_question(manage.state, found.action(manage.state))
    manage.relies_on(topics.ROUNDS, topics.RESULTS, topics.ENTRIES)
    manage.change(found.action, restores=found.name)
    messages.success(manage.request, gettext("Restored."))
    return redirect(manage.reverse("home"))
