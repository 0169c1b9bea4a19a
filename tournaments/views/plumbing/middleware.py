from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext

from tournaments.views.plumbing.errors import problem

View = Callable[[HttpRequest], HttpResponse]
_POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"


def content_security_policy(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        ancestors = "*" if getattr(response, "xframe_options_exempt", False) else "'none'"
        response["Content-Security-Policy"] = f"{_POLICY}; frame-ancestors {ancestors}"
        return response

    return middleware


def refuse_nul(get_response: View) -> View:
    """PostgreSQL cannot hold a NUL, even in a search. Forms refuse it themselves; addresses are checked here."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return problem(request, 400, gettext("The address holds a control character."))
        return get_response(request)

    return middleware
