"""The stream of revisions under a WSGI server such as `runserver`. Under ASGI, `live` answers first."""

from django.http import HttpResponse

from tournaments.live.streams import revision_event
from tournaments.views.public.visit import PublicVisit, public_view


@public_view
def events(public: PublicVisit) -> HttpResponse:
    """One event, after which the browser asks again."""
    return HttpResponse(b"retry: 2000\n" + revision_event(public.snapshot.revision), "text/event-stream")
