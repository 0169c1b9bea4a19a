"""Approving and declining the entries that people have sent in themselves."""

from django.http import HttpResponse
from django.shortcuts import redirect

from tournaments.engine import topics
from tournaments.forms.buttons import RegistrationsForm
from tournaments.presenters.team_questions import decline_question
from tournaments.selectors.registrations import find_registration
from tournaments.services import registration
from tournaments.views.manage.visit import ManageVisit, Role, manage_view


@manage_view(Role.ORGANISER, "POST")
def decide(manage: ManageVisit) -> HttpResponse:
    form = RegistrationsForm(manage.posted)
    if form.cleaned_data["decline"]:
        _decline(manage, form.cleaned_data["decline"])
    elif form.pressed("approve"):
        _approve(manage, form.cleaned_data["approve"])
    return redirect(manage.reverse("teams"))


def _decline(manage: ManageVisit, chosen: int) -> None:
    waiting = find_registration(manage.tournament, chosen)
    if waiting and not manage.is_confirmed:
        raise decline_question(waiting)
    registration.decline_registration(manage.tournament, manage.actor, chosen)


def _approve(manage: ManageVisit, chosen: int | None) -> None:
    if chosen:
        manage.relies_on(topics.ROUNDS)
    else:
        # "All" means those that the page showed.
        manage.relies_on(topics.ROUNDS, topics.REGISTRATIONS)
    registration.approve_registrations(manage.tournament, manage.actor, chosen)
