"""Editing a round by hand, with the checker's findings as you go."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.actions.edits import new_findings, round_findings, waiting_teams
from tournaments.engine.checks.rounds import Finding
from tournaments.engine.tournament import RoundKey
from tournaments.engine.wording.names import round_name
from tournaments.formats.pairing_lines import write_pairing_lines
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.pairings import EDIT_FORMS, EditForm
from tournaments.presenters.fights import result_view
from tournaments.presenters.text import say
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import chosen_fights, paged
from tournaments.views.plumbing.htmx import is_htmx


def _findings_of(manage: ManageVisit, form: EditForm) -> list[Finding]:
    if form.is_valid():
        with refusals_shown_on(form):
            return new_findings(manage.state, form.apply(manage.state), form.key)
    return []


@manage_view(Role.ORGANISER)
def edit_round(manage: ManageVisit, key: RoundKey) -> HttpResponse:
    request, state = manage.request, manage.state
    round_ = state.find_round(key)
    if round_ is None or key.stage != "rounds" or round_.state == "closed":
        messages.info(request, gettext("Only a draft or the running Swiss round can be edited."))
        return redirect(manage.url())
    if not is_htmx(request):
        manage.relies_on(topics.ROUNDS)
    names, posted = state.label, request.POST.dict()
    if flipped := next(
        (fight for fight in round_.fights if f"{fight.a}-{fight.b}" == posted.get("flip")), None
    ):
        posted |= {"swap-one": names[flipped.a], "swap-other": names[flipped.b]}
    chosen = posted.get("form")
    forms = {
        name: form(posted if name == chosen else None, state, key, name) for name, form in EDIT_FORMS.items()
    }
    standing, checked = round_findings(state, key), {}
    if form := forms.get(chosen or ""):
        fresh = _findings_of(manage, form)
        checked = {"fresh": fresh, "warned": any(finding.is_warning for finding in fresh)}
        if is_htmx(request):
            return manage.render_part("manage/_findings.html", {"form": form, **checked})
        if ("confirm" in posted or not checked["warned"]) and manage.submit(form):
            messages.success(request, gettext("The pairing was changed."))
            return redirect(manage.round_url(key, "" if chosen == "add" else "edit/"))

    waiting = waiting_teams(state, round_)
    forms["whole"].initial = {"lines": write_pairing_lines(state, round_)}
    forms["add"].initial = dict(zip(("one", "other"), (names[team] for team in waiting), strict=False))
    page = paged(request, chosen_fights(request, manage.snapshot, round_, None))
    context = {
        "tab": "round",
        "name": say(round_name(state, key)),
        "round_url": manage.round_url(key),
        "forms": forms,
        **checked,
        "standing": [finding for finding in standing if finding.is_warning][:30],
        "page": page,
        "lines": [
            {
                "id": f"{f.a}-{f.b}",
                "table": str(f.table),
                "a": names[f.a],
                "b": names[f.b],
                "text": result_view(state, f).get("text", ""),
            }
            for f in page
        ],
        "waiting": [names[team] for team in waiting[:30]],
        "names": names.values(),
    }
    return manage.render("manage/edit.html", context, manage.form_status)
