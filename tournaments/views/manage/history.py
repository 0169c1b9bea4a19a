"""What has happened in a tournament, and bringing back what a change took away."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.wording.history import describe_changes
from tournaments.engine.wording.messages import unpack
from tournaments.presenters.text import say
from tournaments.selectors.history import history_of
from tournaments.services import checkpoints
from tournaments.views.manage.questions import Question
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import paged


@manage_view(Role.ORGANISER, "GET")
def history_page(manage: ManageVisit) -> HttpResponse:
    page: Any = paged(manage.request, history_of(manage.tournament), 50)
    changes = [change | {"lines": unpack(change["lines"])} for change in page]
    return manage.render("manage/history.html", {"tab": "history", "page": page, "changes": changes})


@manage_view(Role.ORGANISER)
def restore(manage: ManageVisit, change: int) -> HttpResponse:
    found = checkpoints.find_restore(manage.tournament, change)
    if manage.posted is not None:
        manage.relies_on(topics.ROUNDS, topics.RESULTS, topics.ENTRIES)
        manage.change(found.action, restores=found.name)
        messages.success(manage.request, gettext("Restored."))
        return redirect(manage.url())
    changes = describe_changes(manage.state, found.action(manage.state))
    lines = [gettext("There is nothing left to restore.")]
    if changes:
        lines = [
            gettext(
                "This is what the history will then say. Rounds and results that it replaces can be restored in turn."
            ),
            *map(say, changes),
        ]
    raise Question(gettext("Restore"), lines, gettext("Restore"))
