"""One tournament in and out as a document, with what the engine does not know of: history and entries waiting."""

from datetime import datetime
from typing import Annotated, Any, Literal

from django.contrib.auth.models import User
from msgspec import Meta, Struct
from msgspec.structs import asdict

from tournaments.engine.checks.tournament import clean_team
from tournaments.engine.limits import MAX_TEAMS
from tournaments.engine.text import clean_text
from tournaments.engine.tournament import Team, TournamentState
from tournaments.engine.wording.messages import pack, unpack
from tournaments.formats.document import write_document
from tournaments.formats.document.reader import decode
from tournaments.models import Change, Registration, Tournament
from tournaments.selectors.snapshots import snapshot
from tournaments.services.tournaments import creating
from tournaments.services.turns import ROWS_AT_ONCE, Turns

_LONGEST_LINE = 100_000  # One line may list sixty results, with the longest names.


class _HistoryLine(Struct):
    at: Annotated[datetime, Meta(tz=True)]
    actor: str
    lines: list[str]


class _Registration(Struct):
    name: str
    club: str = ""
    rating: int | None = None
    members: tuple[str, ...] = ()


class _Site(Struct):
    visibility: Literal["unlisted", "listed", "private"] = "unlisted"
    registration_cap: Annotated[int, Meta(ge=2, le=MAX_TEAMS)] | None = None
    registrations: list[_Registration] = []
    history: list[_HistoryLine] = []


def export_tournament(tournament: Tournament) -> bytes:
    """Everything but accounts and secret links, so that the file can be passed on."""
    state = snapshot(tournament).state
    history = tournament.history.order_by("at", "pk").values_list("at", "actor", "lines")
    return write_document(
        state,
        visibility=str(tournament.visibility),
        registration_cap=tournament.registration_cap,
        registrations=list(tournament.registrations.values(*_Registration.__struct_fields__)),
        history=[_HistoryLine(at, actor, list(map(str, unpack(lines)))) for at, actor, lines in history],
    )


def import_tournament(
    state: TournamentState, document: bytes | None, owner: User | None, actor: str
) -> Tournament:
    """`document` is the file that `state` was read from, if that was a tournament document."""
    site = decode(document, _Site) if document else _Site()
    waiting = [clean_team(Team(id=0, **asdict(each))) for each in site.registrations]
    history = [
        Change(
            at=change.at,
            actor=clean_text(change.actor, 200),
            lines=pack([clean_text(line, _LONGEST_LINE) for line in change.lines]),
        )
        for change in site.history
    ]
    registrations = [
        Registration(name=team.name, club=team.club, rating=team.rating, members=team.members)
        for team in waiting
    ]
    with creating(state, owner, actor, site.visibility) as (tournament, turns):
        tournament.registration_cap = site.registration_cap
        _add_rows(tournament, registrations, turns)
        _add_rows(tournament, history, turns)
    return tournament


def _add_rows(tournament: Tournament, rows: list[Any], turns: Turns) -> None:
    for start in range(0, len(rows), ROWS_AT_ONCE):
        batch = rows[start : start + ROWS_AT_ONCE]
        for row in batch:
            row.tournament = tournament
        type(batch[0]).objects.bulk_create(batch)
        turns.give_way()
