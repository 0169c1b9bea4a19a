"""The files that anyone may download."""

from django.http import Http404, HttpResponse

from tournaments.presenters.downloads import DOWNLOADS
from tournaments.views.plumbing.common import attachment
from tournaments.views.public.visit import Hall, in_hall


@in_hall
def download(hall: Hall, name: str) -> HttpResponse:
    if name not in DOWNLOADS:
        raise Http404
    file = DOWNLOADS[name]
    return attachment(file.write(hall.snapshot.table), file.content_type, hall.event.name, name)
