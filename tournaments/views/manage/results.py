"""Saving a result from its row. The browser's outbox sends it, or a plain form where there is no script."""

from contextlib import suppress
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from tournaments.engine.actions.lookup import find_fight, find_round
from tournaments.engine.actions.results import Pair, record_result
from tournaments.engine.results import FightResult, version
from tournaments.engine.tournament import Fight, RoundKey, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.forms.results import BY_SCORE, ResultForm, mirrored_fields
from tournaments.presenters.result_codes import code_of
from tournaments.presenters.result_rows import result_in_words
from tournaments.views.manage import outbox
from tournaments.views.manage.fight_page import fight_at, render_fight_page, show_refusal
from tournaments.views.manage.round_page import row_url
from tournaments.views.manage.visit import ManageVisit, Role, manage_view
from tournaments.views.plumbing.htmx import is_htmx


@manage_view(Role.SCORER, "POST")
def save_result(manage: ManageVisit, key: RoundKey, a: int, b: int) -> HttpResponse:
    request = manage.request
    if "flipped" in request.POST:
        a, b = b, a
    elif is_htmx(request):
        flipped = _flipped_fight(manage.state, key, a, b)
        if flipped:
            return _offer_mirrored(manage, key, flipped)

    fight_at(manage, key, a, b)  # A scorer of another area is turned away before anything is stored.
    form = ResultForm(request.POST)
    status = _store(manage, key, (a, b), form)
    fight = fight_at(manage, key, a, b)
    if is_htmx(request):
        return _answer_outbox(manage, key, fight, form, status)
    if status == 200:
        return redirect(row_url(manage, key, fight))
    return render_fight_page(manage, key, fight, form, status)


def _store(manage: ManageVisit, key: RoundKey, pair: Pair, form: ResultForm) -> int:
    """The status to answer with. Unless it is 200, the form says what was wrong."""
    if not form.is_valid():
        return 422

    def record(state: TournamentState) -> TournamentState:
        fight = find_fight(find_round(state, key), *pair)
        return record_result(state, key, pair, form.result_for(fight), form.cleaned_data["seen"])

    try:
        manage.change(record)
    except Refusal as refusal:
        return show_refusal(manage, form, refusal)
    return 200


def _answer_outbox(
    manage: ManageVisit, key: RoundKey, fight: Fight, form: ResultForm, status: int
) -> HttpResponse:
    if status == 200:
        return outbox.saved(version(fight))
    # Only a conflict that the user is shown may move the row on to the newer version.
    seen = version(fight) if status == 409 else ""
    offer = _way_through(manage.state, key, fight, manage.request.POST.dict())
    return outbox.not_saved(form.problem, status, seen, offer)


def _flipped_fight(state: TournamentState, key: RoundKey, a: int, b: int) -> Fight | None:
    for fight in find_round(state, key).fights_of(a):
        if (fight.a, fight.b) == (b, a):
            return fight
    return None


def _offer_mirrored(manage: ManageVisit, key: RoundKey, flipped: Fight) -> HttpResponse:
    """A result that waited while its two sides were flipped is offered the other way round."""
    manage.check_table(flipped)
    posted = manage.request.POST.dict()
    mirrored = mirrored_fields(posted) | {"flipped": "1"}
    offer = _way_through(manage.state, key, flipped, posted | mirrored)
    if offer:
        offer = offer._replace(fields={**mirrored, **offer.fields})
    return outbox.not_saved(gettext("The two sides have been flipped meanwhile."), 409, offer=offer)


def _way_through(
    state: TournamentState, key: RoundKey, fight: Fight, posted: dict[str, Any]
) -> outbox.Offer | None:
    """The refused result over the one that now stands, in the first form that would be accepted."""
    for fields in _ways_to_replace(fight, posted):
        form = ResultForm(posted | fields)
        if not form.is_valid():
            continue
        fight_result = form.result_for(fight)
        if fight_result == FightResult.of(fight):
            continue
        with suppress(Refusal):
            record_result(state, key, (fight.a, fight.b), fight_result)
            result = result_in_words(state, fight, fight_result)
            return outbox.Offer(gettext("Replace it with: %(result)s") % {"result": result}, fields)
    return None


def _ways_to_replace(fight: Fight, posted: dict[str, Any]) -> list[dict[str, str]]:
    """The fields to change for each. Where a result contradicts its score, whichever came last is kept."""
    replacing = {"seen": version(fight)}
    refused = ResultForm(posted)
    if refused.is_valid() and posted["result"] == BY_SCORE:
        as_posted = refused.result_for(fight)
        by_score_alone = refused.result_for(fight._replace(result=None))
        return [replacing | {"result": code_of(each.put_on(fight))} for each in (as_posted, by_score_alone)]
    return [replacing, replacing | {"score_a": "", "score_b": ""}]
