"""A tournament's settings, and deleting it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.wording.history import rule_changes
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.rules import SettingsForm, rounds_advice
from tournaments.presenters.standings import standings_changes
from tournaments.services import tournaments
from tournaments.views.manage.questions import Question, carried_fields
from tournaments.views.manage.visit import ManageVisit, Role, manage_view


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
