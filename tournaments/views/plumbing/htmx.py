from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect


def is_htmx(request: HttpRequest) -> bool:
    """An error page may be asked for before the middleware has run."""
    return bool(getattr(request, "htmx", False))


def go_to(request: HttpRequest, url: str) -> HttpResponse:
    """A redirect that moves the whole page, even from an htmx request."""
    return HttpResponseClientRedirect(url) if is_htmx(request) else redirect(url)
