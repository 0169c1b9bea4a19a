"""The page in each of its states. Whatever went wrong, the form that it holds carries all that was sent."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.engine.actions.edits import waiting_teams
from tournaments.engine.actions.lookup import find_round
from tournaments.engine.stages.next_round import next_key
from tournaments.engine.tournament import Event, Fight, RoundKey
from tournaments.engine.wording.messages import Refusal
from tournaments.engine.wording.vocabulary import round_name
from tournaments.formats.result_lines import Question
from tournaments.forms.quick import LatecomersForm, QuickForm, standing_code
from tournaments.presenters.entry import entry_options
from tournaments.presenters.fights import bye_lines, fight_line
from tournaments.presenters.quick import as_pasted, listed_lines
from tournaments.presenters.standings import Context, standings_table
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
    event: Event,
    key: RoundKey | None = None,
    refusal: Refusal | None = None,
    *,
    news: str = "",
) -> HttpResponse:
    """Shows the round `key`, or else the last."""
    current = event.current
    if current is None:
        return _list_page(request, event, refusal)
    # A correction can take away a play-off that is no longer needed.
    if key is None or event.find_round(key) is None:
        key = current
    snapshot = Snapshot(event)
    was_added = request.POST.get("do") in ADDING_COMMANDS and not refusal
    context = {
        "event": event,
        "document": document_text(event),
        "news": news,
        "words": words(event),
        "status": status(snapshot, event),
        "is_final": snapshot.is_final,
        "current": current,
        "is_running": event.is_running,
        "missing": len(find_round(event, current).missing),
        "due": next_key(snapshot.table),
        "rounds": round_links(event),
        "table": standings_table(event, snapshot.table.rows),
        "players": listed_lines(sorted(event.teams, key=lambda team: team.name.casefold())),
        "late_form": LatecomersForm(initial={} if was_added else request.POST.dict()),
    }
    return _render(request, "running", context | _round_context(event, key), refusal)


def _list_page(request: HttpRequest, event: Event, refusal: Refusal | None) -> HttpResponse:
    initial = {
        "names": as_pasted(event.teams),
        "preset": event.rules.preset,
        "rounds": event.rules.rounds,
        "earlier": document_text(event),
    }
    as_read = {"lines": listed_lines(event.teams)}
    return set_up_page(request, QuickForm(initial=initial), refusal, as_read=as_read)


def _round_context(event: Event, key: RoundKey) -> Context:
    round_ = find_round(event, key)
    options = entry_options(event, key)
    return {
        "key": key,
        "path": key_text(key),
        "name": say(round_name(event, key)),
        "round": round_,
        "options": options,
        "lines": [_entry(event, fight, options) for fight in round_.fights],
        "byes": bye_lines(event, round_),
        "offers": _offers(event, key),
    }


def _entry(event: Event, fight: Fight, options: Context) -> Context:
    """One radio button is ticked for any result, even one that no button would have given."""
    code = standing_code(fight, event.rules) if fight.result else ""
    between = [*options["games"], "draw"]
    offered = [*between, options["win_a"], options["win_b"]]
    return fight_line(event, fight) | {
        "ticked": code,
        "ticked_name": code not in between,
        "is_unusual": bool(code) and code not in offered,
    }


def _offers(event: Event, key: RoundKey) -> list[Context]:
    """Latecomers, and the holder of the bye, two by two."""
    round_ = find_round(event, key)
    if key.stage != "rounds" or round_.state != "open":
        return []
    waiting = waiting_teams(event, round_)
    return [
        {"command": f"pair:{a}:{b}", "a": event.label[a], "b": event.label[b]}
        for a, b in zip(waiting[::2], waiting[1::2], strict=False)
    ]
