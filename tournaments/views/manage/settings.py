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
from tournaments.presenters.standings import standings_changes
from tournaments.presenters.text import say
from tournaments.selectors.history import history_of
from tournaments.services import checkpoints, tournaments
from tournaments.services.documents import export_tournament
from tournaments.views.manage.questions import Question, carried_fields
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import attachment, paged


@manage_view(Role.ORGANISER)
def settings_page(manage: ManageVisit) -> HttpResponse:
    manage.relies_on(topics.RULES)
    state = manage.state
    form = SettingsForm(manage.posted, state, manage.tournament.visibility)
    if form.is_valid():
        with refusals_shown_on(form):
            proposed = form.apply(state)
            if proposed.amendments != state.amendments and "confirm" not in manage.posted:
                context = {
                    "lines": list(rule_changes(state.rules, proposed.rules)),
                    "changes": standings_changes(manage.snapshot.standings, proposed),
                    "fields": carried_fields(manage.posted),
                }
                return manage.render("manage/amendment.html", context)
            manage.change(form.apply)
            if "visibility" in form.changed_data and (visibility := form.cleaned_data["visibility"]):
                tournaments.set_visibility(manage.tournament, manage.actor, visibility)
            messages.success(manage.request, gettext("Saved."))
            return redirect(manage.request.path)
    advice = rounds_advice(state.remaining, state.rules.rounds)
    return manage.render(
        "manage/settings.html", {"tab": "settings", "form": form, **advice}, manage.form_status
    )


@manage_view(Role.ORGANISER, "GET")
def history(manage: ManageVisit) -> HttpResponse:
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


@manage_view(Role.ORGANISER, "GET")
def files(manage: ManageVisit) -> HttpResponse:
    return manage.render("manage/files.html", {"tab": "files"})


@manage_view(Role.ORGANISER, "GET")
def backup(manage: ManageVisit) -> HttpResponse:
    return attachment(
        export_tournament(manage.tournament), "application/json", manage.state.name, "backup.json"
    )


@manage_view(Role.ORGANISER, "GET")
def rating_report(manage: ManageVisit) -> HttpResponse:
    """Unlike the public TRF file, this one holds dates of birth."""
    content_type = DOWNLOADS["tournament.trf"].content_type
    return attachment(write_trf(manage.state).encode(), content_type, manage.state.name, "report.trf")


@manage_view(Role.ORGANISER, "POST")
def copy(manage: ManageVisit) -> HttpResponse:
    fresh = tournaments.copy_tournament(manage.tournament, manage.posted.get("name", ""), manage.user)
    messages.success(
        manage.request, gettext("This is the copy: the same rules and entries, with nothing played.")
    )
    return redirect(fresh.manage_url)


@manage_view(Role.OWNER)
def delete(manage: ManageVisit) -> HttpResponse:
    state = manage.state
    if manage.posted is not None:
        manage.relies_on(topics.ROUNDS, topics.RESULTS, topics.ENTRIES)
        tournaments.delete_tournament(manage.tournament, manage.actor)
        messages.success(manage.request, gettext("“%(name)s” was deleted.") % {"name": state.name})
        return redirect("home")
    results = sum(len(round_.fights) - len(round_.missing) for _, round_ in state.all_rounds())
    lines = [
        gettext("Its pages and links stop working. It holds %(teams)s entries and %(results)s results.")
        % {"teams": len(state.teams), "results": results},
        gettext("You can restore it from the front page."),
    ]
    title = gettext("Delete “%(name)s”") % {"name": state.name}
    raise Question(title, lines, gettext("Delete"), danger=True)
