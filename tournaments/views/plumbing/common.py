"""Small things that many views need."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, TypedDict, TypeVar
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.utils.text import slugify

from tournaments.engine.tournament import Fight, Round, TournamentState
from tournaments.engine.wording.vocabulary import area_of
from tournaments.forms.buttons import whole_number
from tournaments.live.streams import stream_key
from tournaments.models import Tournament
from tournaments.presenters.text import round_links, status, words
from tournaments.selectors.snapshots import Snapshot

T = TypeVar("T")
PAGE_SIZE = 100


class Clock(TypedDict):
    """In milliseconds since 1970, as a browser counts."""

    ends: str
    paused: str


class TournamentContext(TypedDict):
    """What every page of a tournament has around its own content."""

    tournament: Tournament
    state: TournamentState
    revision: str
    stream: str
    words: Mapping[str, object]
    status: str
    is_final: bool
    rounds: Sequence[Mapping[str, object]]
    clock: Clock | None


def paged(request: HttpRequest, items: "Sequence[T] | QuerySet[Any, T]", size: int = PAGE_SIZE) -> Page[T]:
    return Paginator(items, size).get_page(request.GET.get("page"))


def posted_data(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to."""
    return request.POST if request.method == "POST" else None


def searched(request: HttpRequest, snapshot: Snapshot) -> set[int] | None:
    """The teams that the search box asks for, or None for all."""
    query = request.GET.get("q", "").strip()
    return snapshot.matching(query) if query else None


def chosen_fights(
    request: HttpRequest, snapshot: Snapshot, round_: Round, area: int | None
) -> Sequence[Fight]:
    """Those in the area that match the search box, where a table's number outranks a team's name."""
    fights: Sequence[Fight] = round_.fights
    if area:
        fights = [fight for fight in fights if area_of(snapshot.state, fight.table) == area]
    teams = searched(request, snapshot)
    if teams is None:
        return fights
    table = whole_number(request.GET["q"].strip())
    at_table = [fight for fight in fights if fight.table == table]
    return at_table or [fight for fight in fights if fight.a in teams or fight.b in teams]


def tournament_context(
    tournament: Tournament, snapshot: Snapshot, state: TournamentState
) -> TournamentContext:
    return {
        "tournament": tournament,
        "state": state,
        "revision": str(snapshot.revision),
        "stream": _stream_url(tournament),
        "words": words(state),
        "status": status(snapshot, state),
        "is_final": snapshot.is_final,
        "rounds": round_links(state),
        "clock": _clock(tournament),
    }


def _stream_url(tournament: Tournament) -> str:
    url = reverse("public:events", args=[tournament.slug])
    if tournament.visibility == Tournament.Visibility.PRIVATE:
        return f"{url}?key={stream_key(tournament.slug)}"
    return url


def _clock(tournament: Tournament) -> Clock | None:
    if tournament.clock_ends_at is None:
        return None
    return {
        "ends": _milliseconds(tournament.clock_ends_at),
        "paused": _milliseconds(tournament.clock_paused_at),
    }


def _milliseconds(moment: datetime | None) -> str:
    return str(int(moment.timestamp() * 1000)) if moment else ""


def is_local(address: str) -> bool:
    return urlsplit(address).hostname in ("localhost", "127.0.0.1", "::1")


def address_for_phones(request: HttpRequest, path: str) -> str:
    """An organiser at the laptop itself uses localhost, which would lead a phone nowhere."""
    here = request.build_absolute_uri(path)
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL and is_local(here) else here


def qr_code(address: str) -> segno.QRCode:
    # A fixed mask: choosing the best one takes eight times as long, and any of them scans.
    return segno.make_qr(address, error="m", mask=2)


def attachment(content: bytes, content_type: str, tournament: str, name: str) -> HttpResponse:
    prefix = slugify(tournament, allow_unicode=True)[:50]
    filename = "-".join(part for part in (prefix, name) if part)
    disposition = content_disposition_header(True, filename) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def signed_in(request: HttpRequest) -> User:
    """The user of a view that lets no stranger in."""
    assert isinstance(request.user, User)
    return request.user


def next_url(request: HttpRequest) -> str:
    """Where the address says to go on to, if that is on this site."""
    url = request.GET.get("next", "")
    return url if url.startswith("/") and url_has_allowed_host_and_scheme(url, None) else "/"
