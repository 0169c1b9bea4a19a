"""A request about a running tournament: its ticked results are entered, and then its button is obeyed."""

from functools import partial

from django.http import HttpRequest, HttpResponse

from tournaments.engine.actions.lookup import find_round
from tournaments.engine.actions.quick import with_results
from tournaments.engine.tournament import RoundKey, TournamentState, swiss_round
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.document import write_document
from tournaments.forms.quick import ticked_results
from tournaments.presenters.text import key_text
from tournaments.views.plumbing.common import attachment
from tournaments.views.quick.commands import carry_out
from tournaments.views.quick.documents import carried_tournament
from tournaments.views.quick.keeping import keep
from tournaments.views.quick.pages import tournament_page, unreadable_page
from tournaments.views.quick.work import apart

_FEW_CORRECTIONS = 5


def answer(request: HttpRequest) -> HttpResponse:
    posted = request.POST.dict()
    command = posted.get("do", "")
    try:
        state = carried_tournament(posted["document"])
        key = _round_named(state, posted.get("round", ""))
        state, refused = _with_ticked(request, state, key)
    except Refusal as refusal:
        if command == "download":
            return attachment(posted["document"].encode(), "application/json", "", "tournament.json")
        return unreadable_page(request, refusal)
    if refused or not command:
        return tournament_page(request, state, key, refused)
    try:
        return _obey(request, state, key, command)
    except Refusal as refusal:
        return tournament_page(request, state, key, refusal)


def _round_named(state: TournamentState, name: str) -> RoundKey:
    """The last round, unless another is named."""
    by_name = {key_text(key): key for key, _ in state.all_rounds()}
    return by_name.get(name) or state.current or swiss_round(1)


def _with_ticked(
    request: HttpRequest, state: TournamentState, key: RoundKey
) -> tuple[TournamentState, Refusal | None]:
    """Ticking needs no worker and is not throttled, so it goes on however busy the pairing is."""
    if state.current is None:
        return state, None
    ticked = ticked_results(request.POST.dict(), state, key)
    entering = partial(with_results, state, key, ticked)
    # Each correction to a closed round may work out the standings again.
    if find_round(state, key).state == "closed" and len(ticked) > _FEW_CORRECTIONS:
        return apart(request, entering)
    return entering()


def _obey(request: HttpRequest, state: TournamentState, key: RoundKey, command: str) -> HttpResponse:
    if command == "download":
        return attachment(write_document(state), "application/json", state.name, "tournament.json")
    if command == "keep":
        return keep(request, state)
    if command.startswith("show:"):
        wanted = _round_named(state, command.removeprefix("show:"))
        return tournament_page(request, state, wanted)
    effect = apart(request, partial(carry_out, state, key, request.POST.dict()))
    return tournament_page(request, effect.state, news=effect.news)
