"""A request about a running event: its ticked results are entered, and then its button is obeyed."""

from functools import partial

from django.http import HttpRequest, HttpResponse

from tournaments.engine.actions.lookup import find_round
from tournaments.engine.actions.quick import with_results
from tournaments.engine.tournament import Event, RoundKey
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.document import write_document
from tournaments.forms.quick import ticked_results
from tournaments.presenters.text import key_text
from tournaments.views.plumbing.common import attachment
from tournaments.views.quick.commands import carry_out
from tournaments.views.quick.documents import carried_event
from tournaments.views.quick.keeping import keep
from tournaments.views.quick.pages import event_page, unreadable_page
from tournaments.views.quick.work import apart

_FEW_CORRECTIONS = 5


def answer(request: HttpRequest) -> HttpResponse:
    posted = request.POST.dict()
    command = posted.get("do", "")
    try:
        event = carried_event(posted["document"])
        key = _round_named(event, posted.get("round", ""))
        event, refused = _with_ticked(request, event, key)
    except Refusal as refusal:
        if command == "download":
            return attachment(posted["document"].encode(), "application/json", "", "tournament.json")
        return unreadable_page(request, refusal)
    if refused or not command:
        return event_page(request, event, key, refused)
    try:
        return _obey(request, event, key, command)
    except Refusal as refusal:
        return event_page(request, event, key, refusal)


def _round_named(event: Event, name: str) -> RoundKey:
    """The last round, unless another is named."""
    by_name = {key_text(key): key for key, _ in event.all_rounds()}
    return by_name.get(name) or event.current or RoundKey("rounds", 1)


def _with_ticked(request: HttpRequest, event: Event, key: RoundKey) -> tuple[Event, Refusal | None]:
    """Ticking needs no worker and is not throttled, so it goes on however busy the pairing is."""
    if event.current is None:
        return event, None
    ticked = ticked_results(request.POST.dict(), event, key)
    entering = partial(with_results, event, key, ticked)
    # Each correction to a closed round may work out the standings again.
    if find_round(event, key).state == "closed" and len(ticked) > _FEW_CORRECTIONS:
        return apart(request, entering)
    return entering()


def _obey(request: HttpRequest, event: Event, key: RoundKey, command: str) -> HttpResponse:
    if command == "download":
        return attachment(write_document(event), "application/json", event.name, "tournament.json")
    if command == "keep":
        return keep(request, event)
    if command.startswith("show:"):
        return event_page(request, event, _round_named(event, command.removeprefix("show:")))
    outcome = apart(request, partial(carry_out, event, key, request.POST.dict()))
    return event_page(request, outcome.event, news=outcome.news)
