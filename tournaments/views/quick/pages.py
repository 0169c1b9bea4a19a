"""The page in each of its states. Whatever went wrong, the form that it holds carries all that was sent."""

from collections.abc import Mapping, Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.engine.actions.lookup import find_round
from tournaments.engine.next_round import next_key
from tournaments.engine.tournament import RoundKey, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.result_lines import Question
from tournaments.forms.quick import LatecomersForm, QuickForm
from tournaments.presenters.quick import ListAsRead, as_pasted, listed_lines
from tournaments.presenters.quick_round import round_view
from tournaments.presenters.standings import standings_view
from tournaments.presenters.text import round_links, status, words
from tournaments.selectors.snapshots import Snapshot
from tournaments.views.quick.commands import ADDING_COMMANDS
from tournaments.views.quick.documents import document_text
from tournaments.views.quick.work import Throttled


def _render(
    request: HttpRequest, template: str, context: Mapping[str, object], refusal: Refusal | None
) -> HttpResponse:
    if refusal is None:
        return render(request, template, context)
    code = 429 if isinstance(refusal, Throttled) else 422
    return render(request, template, {**context, "trouble": refusal.message}, status=code)


def set_up_page(
    request: HttpRequest,
    form: QuickForm | None = None,
    refusal: Refusal | None = None,
    *,
    as_read: ListAsRead | None = None,
    questions: Sequence[Question] = (),
) -> HttpResponse:
    form = form or QuickForm()
    context = {"form": form, "as_read": as_read, "questions": questions}
    response = _render(request, "quick/set_up.html", context, refusal)
    if form.errors:
        response.status_code = 422
    return response


def unreadable_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    carried = [(name, value) for name, value in request.POST.items() if _holds_the_tournament(name)]
    return _render(request, "quick/unreadable.html", {"carried": carried}, refusal)


def _holds_the_tournament(field_name: str) -> bool:
    return field_name in ("document", "round") or field_name.startswith("result-")


def tournament_page(
    request: HttpRequest,
    state: TournamentState,
    key: RoundKey | None = None,
    refusal: Refusal | None = None,
    *,
    news: str = "",
) -> HttpResponse:
    """Shows the round `key`, or else the last."""
    current = state.current
    if current is None:
        return _list_page(request, state, refusal)
    # A correction can take away a play-off that is no longer needed.
    if key is None or state.find_round(key) is None:
        key = current
    snapshot = Snapshot(state)
    teams_by_name = sorted(state.teams, key=lambda team: team.name.casefold())
    context = {
        "state": state,
        "document": document_text(state),
        "news": news,
        "words": words(state),
        "status": status(snapshot, state),
        "is_final": snapshot.is_final,
        "current": current,
        "missing": len(find_round(state, current).missing),
        "due": next_key(snapshot.standings),
        "rounds": round_links(state),
        "standings": standings_view(state, snapshot.standings.rows),
        "players": listed_lines(teams_by_name),
        "late_form": _latecomers_form(request, refusal),
        **round_view(state, key),
    }
    return _render(request, "quick/running.html", context, refusal)


def _latecomers_form(request: HttpRequest, refusal: Refusal | None) -> LatecomersForm:
    """What was typed stays in the box until it has been added."""
    was_added = request.POST.get("do") in ADDING_COMMANDS and not refusal
    if was_added:
        return LatecomersForm()
    return LatecomersForm(initial=request.POST.dict())


def _list_page(request: HttpRequest, state: TournamentState, refusal: Refusal | None) -> HttpResponse:
    initial = {
        "names": as_pasted(state.teams),
        "preset": state.rules.preset,
        "rounds": state.rules.rounds,
        "earlier": document_text(state),
    }
    as_read = ListAsRead(lines=listed_lines(state.teams))
    return set_up_page(request, QuickForm(initial=initial), refusal, as_read=as_read)
