"""Before there is a round: showing the list as it is read, pairing it, and opening a download."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse

from tournaments.engine.actions.quick import check_length
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.reading import check_size
from tournaments.formats.result_lines import names_and_results
from tournaments.forms.quick import QuickForm
from tournaments.presenters.quick import listed_lines
from tournaments.presenters.standings import Context
from tournaments.presenters.text import say
from tournaments.views.plumbing.common import whole_number
from tournaments.views.quick.documents import carried_event, document_text, opened_event
from tournaments.views.quick.first_round import Start, listed_event, start
from tournaments.views.quick.pages import event_page, set_up_page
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
        check_length(form.cleaned_data["names"] + form.cleaned_data["results"])
        if command != "start":
            return set_up_page(request, form, as_read=_as_read(request, form.cleaned_data))
        state, questions = apart(request, partial(_start, form.cleaned_data, posted))
    except Refusal as refusal:
        return set_up_page(request, form, refusal)
    if state is None:
        return set_up_page(request, form, questions=questions)
    return event_page(request, state)


def _open(request: HttpRequest) -> HttpResponse:
    file = request.FILES.get("file")
    if not file:
        raise Refusal(gettext_noop("Choose a file first."))
    content = file.read()
    check_size(content)
    return event_page(request, apart(request, partial(opened_event, content)))


def _attending(document: str, command: str) -> str:
    """The document without the absences of the one whom the command names."""
    state = carried_event(document).after_round(0)
    team = state.team.get(whole_number(command.removeprefix("attend:")) or 0)
    return document_text(state.with_team(team._replace(absences=())) if team else state)


def _sorted_out(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """Results in the box for names count as results. They keep the line numbers that they have there."""
    if fields["results"].strip():
        return fields
    names, results = names_and_results(fields["names"])
    if not results:
        return fields
    lines_above = names.count("\n") + 1 if names else 0
    return {**fields, "names": names, "results": "\n" * lines_above + results}


def _start(fields: Mapping[str, Any], answers: Mapping[str, str]) -> Start:
    return start(_sorted_out(fields), answers)


def _as_read(request: HttpRequest, fields: Mapping[str, Any]) -> Context:
    reading = partial(_read_list, fields)
    try:
        is_short = len(fields["names"] + fields["earlier"]) <= _SHORT_TEXT
        return reading() if is_short else apart(request, reading)
    except Refusal as refusal:
        return {"fault": say(refusal.message)}


def _read_list(fields: Mapping[str, Any]) -> Context:
    sorted_out = _sorted_out(fields)
    return {
        "lines": listed_lines(listed_event(sorted_out).teams),
        "has_results": sorted_out != fields,
    }
