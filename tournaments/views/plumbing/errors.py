"""Pages for what went wrong. They touch neither the session nor the database, which may be the trouble."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext

from tournaments.engine.wording.messages import Conflict, Refusal
from tournaments.views.plumbing.htmx import is_htmx


def status_of(refusal: Refusal) -> int:
    return 409 if isinstance(refusal, Conflict) else 422


def problem(request: HttpRequest, status: int, text: str, back: str = "/") -> HttpResponse:
    if is_htmx(request):
        # Not swapped in: the page shows it beside whatever was being saved.
        return HttpResponse(text, "text/plain; charset=utf-8", status, headers={"HX-Reswap": "none"})
    context = {"text": text, "back": back, "LANGUAGE_CODE": get_language()}
    return HttpResponse(render_to_string("problem.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = gettext("The request could not be read, or was too large. Nothing was changed.")
    return problem(request, 400, text)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, str(exception) or gettext("You are not allowed to do this."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, gettext("There is no such page. The tournament may be private, or deleted."))


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, 403, gettext("This form has expired. Reload its page and try again."))


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, OperationalError | InterfaceError):
        return problem(request, 503, database_trouble(error))
    text = gettext("Something went wrong on the server. Check whether your change was saved.")
    return problem(request, 500, text)


def _is_disk_full(cause: BaseException | None) -> bool:
    in_sqlite = getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL"
    in_postgresql = getattr(cause, "sqlstate", "") == "53100"
    return in_sqlite or in_postgresql


def database_trouble(error: Exception) -> str:
    if _is_disk_full(error.__cause__):
        return gettext(
            "The server’s disk is full, so this was not saved. Everything before it is safe. Free some space."
        )
    return gettext(
        "The database does not answer or cannot write. Everything saved before is safe. Try again in a moment."
    )
