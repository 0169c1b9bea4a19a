"""Before there is a round: showing the list as it is read, pairing it, and opening a download."""

from collections.abc import Mapping
from functools import partial

from django.http import HttpRequest, HttpResponse

from tournaments.engine.actions.quick import check_length
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.reading import check_size
from tournaments.formats.result_lines import names_and_results
from tournaments.forms.buttons import whole_number
from tournaments.forms.quick import QuickForm, SetUp
from tournaments.presenters.quick import ListAsRead, listed_lines
from tournaments.presenters.text import say
from tournaments.views.quick.documents import carried_tournament, document_text, opened_tournament
from tournaments.views.quick.first_round import Start, listed_tournament, start
from tournaments.views.quick.pages import set_up_page, tournament_page
from tournaments.views.quick.work import apart

# A club's list is read at every pause in the typing, and in less time than a worker would take to get it.
_SHORT_TEXT = 10_000


def answer(request: HttpRequest) -> HttpResponse:
    posted = request.POST.dict()
    command = posted.get("do", "")
    form = QuickForm(posted)
    try:
        if command == "open":
            return _open(request)
        if command.startswith("attend:"):
            earlier = apart(request, partial(_attending, posted.get("earlier", ""), command))
            form = QuickForm(posted | {"earlier": earlier})
        if not form.is_valid():
            return set_up_page(request, form)
        set_up = form.set_up()
        check_length(set_up.names + set_up.results)
        if command != "start":
            return set_up_page(request, form, as_read=_as_read(request, set_up))
        started = apart(request, partial(_start, set_up, posted))
    except Refusal as refusal:
        return set_up_page(request, form, refusal)
    if started.state is None:
        return set_up_page(request, form, questions=started.questions)
    return tournament_page(request, started.state)


def _open(request: HttpRequest) -> HttpResponse:
    file = request.FILES.get("file")
    if not file:
        raise Refusal(gettext_noop("Choose a file first."))
    content = file.read()
    check_size(content)
    state = apart(request, partial(opened_tournament, content))
    return tournament_page(request, state)


def _attending(document: str, command: str) -> str:
    """The document without the absences of the one whom the command names."""
    state = carried_tournament(document).after_round(0)
    team_id = whole_number(command.removeprefix("attend:"))
    team = state.team.get(team_id or 0)
    if team:
        state = state.with_team(team._replace(absences=()))
    return document_text(state)


def _sorted_out(set_up: SetUp) -> SetUp:
    """Results in the box for names count as results. They keep the line numbers that they have there."""
    if set_up.results.strip():
        return set_up
    names, results = names_and_results(set_up.names)
    if not results:
        return set_up
    lines_above = names.count("\n") + 1 if names else 0
    return set_up._replace(names=names, results="\n" * lines_above + results)


def _start(set_up: SetUp, answers: Mapping[str, str]) -> Start:
    return start(_sorted_out(set_up), answers)


def _as_read(request: HttpRequest, set_up: SetUp) -> ListAsRead:
    try:
        if len(set_up.names + set_up.earlier) <= _SHORT_TEXT:
            return _read_list(set_up)
        return apart(request, partial(_read_list, set_up))
    except Refusal as refusal:
        return ListAsRead(fault=say(refusal.message))


def _read_list(set_up: SetUp) -> ListAsRead:
    sorted_out = _sorted_out(set_up)
    teams = listed_tournament(sorted_out).teams
    return ListAsRead(lines=listed_lines(teams), has_results=sorted_out != set_up)
