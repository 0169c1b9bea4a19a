"""A tournament's settings, history and files."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.wording.history import describe_changes, rule_changes
from tournaments.engine.wording.messages import unpack
from tournaments.formats.trf import write_trf
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.rules import SettingsForm, rounds_advice
from tournaments.presenters.downloads import DOWNLOADS
from tournaments.presenters.standings import table_changes
from tournaments.presenters.text import say
from tournaments.selectors.history import history_of
from tournaments.services import checkpoints, tournaments
from tournaments.services.documents import export_tournament
from tournaments.views.manage.questions import Question, carried_fields
from tournaments.views.manage.visit import Desk, Role, at_desk
from tournaments.views.plumbing.common import attachment, paged


@at_desk(Role.ORGANISER)
def settings_page(desk: Desk) -> HttpResponse:
    desk.relies_on(topics.RULES)
    event = desk.event
    form = SettingsForm(desk.posted, event, desk.tournament.visibility)
    if form.is_valid():
        with refusals_shown_on(form):
            proposed = form.apply(event)
            if proposed.amendments != event.amendments and "confirm" not in desk.posted:
                context = {
                    "lines": list(rule_changes(event.rules, proposed.rules)),
                    "changes": table_changes(desk.snapshot.table, proposed),
                    "fields": carried_fields(desk.posted),
                }
                return desk.render("manage/amendment.html", context)
            desk.change(form.apply)
            if "visibility" in form.changed_data and (visibility := form.cleaned_data["visibility"]):
                tournaments.set_visibility(desk.tournament, desk.actor, visibility)
            messages.success(desk.request, gettext("Saved."))
            return redirect(desk.request.path)
    advice = rounds_advice(event.remaining, event.rules.rounds)
    return desk.render("manage/settings.html", {"tab": "settings", "form": form, **advice}, desk.form_status)


@at_desk(Role.ORGANISER, "GET")
def history(desk: Desk) -> HttpResponse:
    page: Any = paged(desk.request, history_of(desk.tournament), 50)
    changes = [change | {"lines": unpack(change["lines"])} for change in page]
    return desk.render("manage/history.html", {"tab": "history", "page": page, "changes": changes})


@at_desk(Role.ORGANISER)
def restore(desk: Desk, change: int) -> HttpResponse:
    found = checkpoints.find_restore(desk.tournament, change)
    if desk.posted is not None:
        desk.relies_on(topics.ROUNDS, topics.RESULTS, topics.ENTRIES)
        desk.change(found.action, restores=found.name)
        messages.success(desk.request, gettext("Restored."))
        return redirect(desk.url())
    changes = describe_changes(desk.event, found.action(desk.event))
    lines = [gettext("There is nothing left to restore.")]
    if changes:
        lines = [
            gettext(
                "This is what the history will then say. Rounds and results that it replaces can be restored in turn."
            ),
            *map(say, changes),
        ]
    raise Question(gettext("Restore"), lines, gettext("Restore"))


@at_desk(Role.ORGANISER, "GET")
def files(desk: Desk) -> HttpResponse:
    return desk.render("manage/files.html", {"tab": "files"})


@at_desk(Role.ORGANISER, "GET")
def backup(desk: Desk) -> HttpResponse:
    return attachment(export_tournament(desk.tournament), "application/json", desk.event.name, "backup.json")


@at_desk(Role.ORGANISER, "GET")
def rating_report(desk: Desk) -> HttpResponse:
    """Unlike the public TRF file, this one holds dates of birth."""
    content_type = DOWNLOADS["tournament.trf"].content_type
    return attachment(write_trf(desk.event).encode(), content_type, desk.event.name, "report.trf")


@at_desk(Role.ORGANISER, "POST")
def copy(desk: Desk) -> HttpResponse:
    fresh = tournaments.copy_tournament(desk.tournament, desk.posted.get("name", ""), desk.user)
    messages.success(
        desk.request, gettext("This is the copy: the same rules and entries, with nothing played.")
    )
    return redirect(fresh.manage_url)


@at_desk(Role.OWNER)
def delete(desk: Desk) -> HttpResponse:
    event = desk.event
    if desk.posted is not None:
        desk.relies_on(topics.ROUNDS, topics.RESULTS, topics.ENTRIES)
        tournaments.delete_tournament(desk.tournament, desk.actor)
        messages.success(desk.request, gettext("“%(name)s” was deleted.") % {"name": event.name})
        return redirect("home")
    results = sum(len(round_.fights) - len(round_.missing) for _, round_ in event.all_rounds())
    lines = [
        gettext("Its pages and links stop working. It holds %(teams)s entries and %(results)s results.")
        % {"teams": len(event.teams), "results": results},
        gettext("You can restore it from the front page."),
    ]
    title = gettext("Delete “%(name)s”") % {"name": event.name}
    raise Question(title, lines, gettext("Delete"), danger=True)
