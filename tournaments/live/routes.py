"""Which threads answer a request. Those that save results are kept for requests that are small and quick."""

import re
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings

from tournaments.live.apart import site_apart
from tournaments.live.lanes import Lane
from tournaments.live.protocol import App

# Whatever its address, a larger body takes a while to read.
_SMALL_BODY_BYTES = 100_000

_WHOLE_FIELD = re.compile(
    r"""
    /t/(?P<public>[-\w]{1,80})/(download/|print/|rounds/[^/]+/print/).*
    | /manage/(?P<managed>[-\w]{1,80})/(files/.+|share/personal/)
    | /api/tournaments/(?P<api>[-\w]{1,80})(/.*)?
    """,
    re.ASCII | re.VERBOSE,
)
_UPLOAD = re.compile(r"/open/|/new/|/api/tournaments|/manage/[^/]+/(teams/import|copy)/")
_PAIRING = re.compile(r"/(manage|api/tournaments)/[^/]+/rounds/[^/]+/(pair|pair-again|close)/?")
_PASSWORD = re.compile(r"/account/(sign-in|sign-up|password|reset)/.*|/setup/.*")
_ORGANISING = ("/manage/", "/admin/", "/healthz")


def whole_field_of(path: str) -> str | None:
    """The tournament's slug, if reading this address means going through all its entries or fights."""
    match = _WHOLE_FIELD.fullmatch(path)
    if match is None:
        return None
    return match["public"] or match["managed"] or match["api"]


class Routes:
    def __init__(self, site: Any) -> None:
        organisers: Any = WSGIMiddleware(site, workers=12)
        self.organisers: App = organisers
        self.large_reads = Lane(site_apart, threads=2, places=16, processes=2)
        self._visitors = Lane(site, threads=4, places=1000)
        self._quick = Lane(site, threads=4, places=16, processes=2)
        self._uploads = Lane(site, threads=2, places=16, processes=2)
        self._passwords = Lane(site, threads=2, places=50)
        # Where anyone can become an organiser, pairing is a stranger's work too, and needs a deadline.
        pairer = site_apart if settings.OPEN_SIGN_UP else site
        # Once begun it is left to finish, because the second half of a double click waits for its answer.
        self._pairing = Lane(pairer, threads=3, places=16, processes=3, stops_on_hang_up=False)

    def for_reading(self, path: str) -> App:
        # A link must open even when others at its address have used up their places.
        return self.organisers if path.startswith((*_ORGANISING, "/link/")) else self._visitors

    def for_writing(self, path: str, size: int) -> App:
        if path == "/quick/":
            return self._quick
        if _PASSWORD.fullmatch(path):
            return self._passwords
        if _PAIRING.fullmatch(path):
            return self._pairing
        if _UPLOAD.fullmatch(path) or size > _SMALL_BODY_BYTES:
            return self._uploads
        return self.organisers if path.startswith((*_ORGANISING, "/api/")) else self._visitors

    def stop_workers(self) -> None:
        for lane in (self.large_reads, self._visitors, self._quick, self._uploads, self._pairing):
            lane.workers.stop()
