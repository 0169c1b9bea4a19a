"""A tournament's settings, and deleting it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.pairing.systems import system_of
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.history import rule_changes
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.rules import SettingsForm
from tournaments.presenters.advice import rounds_advice
from tournaments.presenters.asking import delete_question
from tournaments.presenters.standings import standings_changes
from tournaments.services import tournaments
from tournaments.views.manage.questions import carried_fields
from tournaments.views.manage.visit import ManageVisit, Role, manage_view


@manage_view(Role.ORGANISER)
def settings_page(manage: ManageVisit) -> HttpResponse:
    manage.relies_on(topics.RULES)
    state = manage.state
    form = SettingsForm(manage.posted, state, manage.tournament.visibility)
    if form.is_valid():
        with refusals_shown_on(form):
            proposed = form.apply(state)
            if proposed.amendments != state.amendments and not manage.is_confirmed:
                return _preview_amendment(manage, proposed)
            return _save(manage, form)
    context = {
        "tab": "settings",
        "form": form,
        "is_for_rated_chess": system_of(state.rules).is_for_rated_chess,
        **rounds_advice(state.remaining, state.rules.rounds),
    }
    return manage.render("manage/settings.html", context, manage.form_status)


def _preview_amendment(manage: ManageVisit, proposed: TournamentState) -> HttpResponse:
    context = {
        "lines": list(rule_changes(manage.state.rules, proposed.rules)),
        "changes": standings_changes(manage.snapshot.standings, proposed),
        "fields": carried_fields(manage.posted),
    }
    return manage.render("manage/amendment.html", context)


def _save(manage: ManageVisit, form: SettingsForm) -> HttpResponse:
    manage.change(form.apply)
    visibility = form.cleaned_data["visibility"]
    if visibility and form.was_changed("visibility"):
        tournaments.set_visibility(manage.tournament, manage.actor, visibility)
    messages.success(manage.request, gettext("Saved."))
    return redirect(manage.reverse("settings"))


@manage_view(Role.OWNER)
def delete(manage: ManageVisit) -> HttpResponse:
    state = manage.state
    if manage.posted is None:
        raise delete_question(state)
    manage.relies_on(topics.ROUNDS, topics.RESULTS, topics.ENTRIES)
    tournaments.delete_tournament(manage.tournament, manage.actor)
    messages.success(manage.request, gettext("“%(name)s” was deleted.") % {"name": state.name})
    return redirect("home")
