"""Editing a round by hand, with the checker's findings as you go."""

from typing import Any, TypedDict

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine import topics
from tournaments.engine.actions.edits import new_findings, round_findings, waiting_teams
from tournaments.engine.checks.rounds import Finding
from tournaments.engine.stages import stage_of
from tournaments.engine.tournament import Fight, Round, RoundKey, TournamentState
from tournaments.engine.wording.names import round_name
from tournaments.formats.pairing_lines import write_pairing_lines
from tournaments.forms.base import refusals_shown_on
from tournaments.forms.pairings import EDIT_FORMS, EditForm
from tournaments.presenters.fights import fight_id, result_view
from tournaments.presenters.text import say
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.common import chosen_fights, paged
from tournaments.views.plumbing.htmx import is_htmx

_WARNINGS_SHOWN = 30
_WAITING_SHOWN = 30


class _Check(TypedDict, total=False):
    """What the checker says of an edit. It is empty until one is posted."""

    new_findings: list[Finding]
    warned: bool


class _PickerLine(TypedDict):
    id: str
    table: str
    a: str
    b: str
    text: str


@manage_view(Role.ORGANISER)
def edit_round(manage: ManageVisit, key: RoundKey) -> HttpResponse:
    request = manage.request
    round_ = manage.state.find_round(key)
    if round_ is None or round_.state == "closed" or not stage_of(key).allows_edits:
        messages.info(request, gettext("Only a draft or the running Swiss round can be edited."))
        return redirect(manage.reverse("home"))
    if not is_htmx(request):
        manage.relies_on(topics.ROUNDS)

    forms = _edit_forms(manage, key, round_)
    form = next((each for each in forms.values() if each.is_bound), None)
    if form is None:
        return _edit_page(manage, key, forms, {})

    check = _check(manage.state, form)
    # htmx asks for the findings while the organiser types, and stores nothing.
    if is_htmx(request):
        return manage.render_part("manage/_findings.html", {"form": form, **check})
    may_go_ahead = manage.is_confirmed or not check["warned"]
    if may_go_ahead and manage.submit(form):
        messages.success(request, gettext("The pairing was changed."))
        return redirect(manage.reverse("round" if form.prefix == "add" else "edit_round", key))
    return _edit_page(manage, key, forms, check)


def _edit_forms(manage: ManageVisit, key: RoundKey, round_: Round) -> dict[str, EditForm]:
    """Only the one that was posted is bound."""
    posted = manage.request.POST.dict()
    posted |= _flip_as_swap(manage.state, round_, posted.get("flip"))
    forms = {}
    for name, form_class in EDIT_FORMS.items():
        data = posted if name == posted.get("form") else None
        forms[name] = form_class(data, manage.state, key, prefix=name)
    return forms


def _flip_as_swap(state: TournamentState, round_: Round, flipped: object) -> dict[str, Any]:
    """Flipping a fight's sides is swapping its two teams."""
    for fight in round_.fights:
        if fight_id(fight) == flipped:
            return {"swap-one": state.label[fight.a], "swap-other": state.label[fight.b]}
    return {}


def _check(state: TournamentState, form: EditForm) -> _Check:
    findings = []
    if form.is_valid():
        with refusals_shown_on(form):
            findings = new_findings(state, form.apply(state), form.key)
    return {"new_findings": findings, "warned": any(finding.is_warning for finding in findings)}


def _edit_page(manage: ManageVisit, key: RoundKey, forms: dict[str, EditForm], check: _Check) -> HttpResponse:
    state = manage.state
    round_ = manage.round(key)
    waiting = [state.label[team] for team in waiting_teams(state, round_)]
    warnings = [finding for finding in round_findings(state, key) if finding.is_warning]
    page = paged(manage.request, chosen_fights(manage.request, manage.snapshot, round_, None))
    forms["whole"].initial = {"lines": write_pairing_lines(state, round_)}
    forms["add"].initial = dict(zip(("one", "other"), waiting, strict=False))
    context = {
        "tab": "round",
        "name": say(round_name(state, key)),
        "round_url": manage.reverse("round", key),
        "forms": forms,
        "warnings": warnings[:_WARNINGS_SHOWN],
        "page": page,
        "lines": [_picker_line(state, fight) for fight in page],
        "waiting": waiting[:_WAITING_SHOWN],
        "names": state.label.values(),
        **check,
    }
    return manage.render("manage/edit.html", context, manage.form_status)


def _picker_line(state: TournamentState, fight: Fight) -> _PickerLine:
    return {
        "id": fight_id(fight),
        "table": str(fight.table),
        "a": state.label[fight.a],
        "b": state.label[fight.b],
        "text": result_view(state, fight).get("text", ""),
    }
