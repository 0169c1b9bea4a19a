"""The page in each of its states. Whatever went wrong, the form that it holds carries all that was sent."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.engine.actions.edits import waiting_teams
from tournaments.engine.actions.lookup import find_round
from tournaments.engine.next_round import next_key
from tournaments.engine.tournament import Fight, RoundKey, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.engine.wording.names import round_name
from tournaments.formats.result_lines import Question
from tournaments.forms.quick import LatecomersForm, QuickForm, standing_code
from tournaments.presenters.entry import entry_options
from tournaments.presenters.fights import bye_lines, fight_line
from tournaments.presenters.quick import as_pasted, listed_lines
from tournaments.presenters.standings import Context, standings_view
from tournaments.presenters.text import key_text, round_links, say, status, words
from tournaments.selectors.snapshots import Snapshot
from tournaments.views.quick.commands import ADDING_COMMANDS
from tournaments.views.quick.documents import document_text
from tournaments.views.quick.work import Throttled


def _render(request: HttpRequest, state: str, context: Context, refusal: Refusal | None) -> HttpResponse:
    response = render(request, f"quick/{state}.html", context | {"trouble": refusal and refusal.message})
    if refusal:
        response.status_code = 429 if isinstance(refusal, Throttled) else 422
    return response


def set_up_page(
    request: HttpRequest,
    form: QuickForm | None = None,
    refusal: Refusal | None = None,
    *,
    as_read: Context | None = None,
    questions: Sequence[Question] = (),
) -> HttpResponse:
    form = form or QuickForm()
    context = {"form": form, "as_read": as_read, "questions": questions}
    response = _render(request, "set_up", context, refusal)
    if form.errors:
        response.status_code = 422
    return response


def unreadable_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    names = [name for name in request.POST if name in ("document", "round") or name.startswith("result-")]
    carried = [(name, request.POST[name]) for name in names]
    return _render(request, "unreadable", {"carried": carried}, refusal)


def event_page(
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
    was_added = request.POST.get("do") in ADDING_COMMANDS and not refusal
    context = {
        "state": state,
        "document": document_text(state),
        "news": news,
        "words": words(state),
        "status": status(snapshot, state),
        "is_final": snapshot.is_final,
        "current": current,
        "is_running": state.is_running,
        "missing": len(find_round(state, current).missing),
        "due": next_key(snapshot.standings),
        "rounds": round_links(state),
        "table": standings_view(state, snapshot.standings.rows),
        "players": listed_lines(sorted(state.teams, key=lambda team: team.name.casefold())),
        "late_form": LatecomersForm(initial={} if was_added else request.POST.dict()),
    }
    return _render(request, "running", context | _round_context(state, key), refusal)


def _list_page(request: HttpRequest, state: TournamentState, refusal: Refusal | None) -> HttpResponse:
    initial = {
        "names": as_pasted(state.teams),
        "preset": state.rules.preset,
        "rounds": state.rules.rounds,
        "earlier": document_text(state),
    }
    as_read = {"lines": listed_lines(state.teams)}
    return set_up_page(request, QuickForm(initial=initial), refusal, as_read=as_read)


def _round_context(state: TournamentState, key: RoundKey) -> Context:
    round_ = find_round(state, key)
    options = entry_options(state, key)
    return {
        "key": key,
        "path": key_text(key),
        "name": say(round_name(state, key)),
        "round": round_,
        "options": options,
        "lines": [_entry(state, fight, options) for fight in round_.fights],
        "byes": bye_lines(state, round_),
        "offers": _offers(state, key),
    }


def _entry(state: TournamentState, fight: Fight, options: Context) -> Context:
    """One radio button is ticked for any result, even one that no button would have given."""
    code = standing_code(fight, state.rules) if fight.result else ""
    between = [*options["games"], "draw"]
    offered = [*between, options["win_a"], options["win_b"]]
    return fight_line(state, fight) | {
        "ticked": code,
        "ticked_name": code not in between,
        "is_unusual": bool(code) and code not in offered,
    }


def _offers(state: TournamentState, key: RoundKey) -> list[Context]:
    """Latecomers, and the holder of the bye, two by two."""
    round_ = find_round(state, key)
    if key.stage != "rounds" or round_.state != "open":
        return []
    waiting = waiting_teams(state, round_)
    return [
        {"command": f"pair:{a}:{b}", "a": state.label[a], "b": state.label[b]}
        for a, b in zip(waiting[::2], waiting[1::2], strict=False)
    ]
