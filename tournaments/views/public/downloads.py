"""The files that anyone may download."""

from django.http import Http404, HttpResponse

from tournaments.presenters.downloads import DOWNLOADS
from tournaments.views.plumbing.common import attachment
from tournaments.views.public.visit import PublicVisit, public_view


@public_view
def download(public: PublicVisit, name: str) -> HttpResponse:
    if name not in DOWNLOADS:
        raise Http404
    file = DOWNLOADS[name]
    return attachment(file.write(public.snapshot.standings), file.content_type, public.state.name, name)
