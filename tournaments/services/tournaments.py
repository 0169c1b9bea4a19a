"""A tournament as a whole: creating, copying, showing, deleting and restoring it."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

from django.contrib.auth.models import User
from django.db import DatabaseError
from django.utils import timezone
from django.utils.text import slugify

from tournaments.engine.actions.settings import rename_tournament
from tournaments.engine.checks.tournament import check_range, check_tournament, clean_team
from tournaments.engine.pairing.reasons import with_reasons
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop, pack
from tournaments.models import Tournament
from tournaments.selectors.snapshots import snapshot
from tournaments.selectors.unfinished import UNFINISHED
from tournaments.services.changes import editing, next_revision
from tournaments.services.rows import header_of, store_difference
from tournaments.services.turns import ROWS_AT_ONCE, Turns, before_the_receipt

_SEEN_AS = {
    "unlisted": gettext_noop("unlisted"),
    "listed": gettext_noop("listed"),
    "private": gettext_noop("private"),
}
_SLUG_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_seed() -> int:
    return secrets.randbelow(2**31 - 1) + 1


def _new_slug(name: str) -> str:
    """The random part is what keeps an unlisted tournament unknown."""
    secret = "".join(secrets.choice(_SLUG_LETTERS) for _ in range(14))
    return f"{slugify(name)[:30].strip('-_')}-{secret}".lstrip("-")


def create_tournament(
    state: TournamentState, owner: User | None, actor: str, visibility: str = Tournament.Visibility.UNLISTED
) -> Tournament:
    with creating(state, owner, actor, visibility) as (tournament, _):
        return tournament


@contextmanager
def creating(
    state: TournamentState, owner: User | None, actor: str, visibility: str
) -> Iterator[tuple[Tournament, Turns]]:
    """Stores the tournament, and lets the caller add to it. Nobody sees any of it until the block has ended.

    A large tournament takes several transactions. Until the last, its row is deleted, private and without
    owner or revision, and so it stays if the server is killed on the way.
    """
    state = replace(rename_tournament(state, state.name), teams=tuple(map(clean_team, state.teams)))
    check_tournament(state)
    state = with_reasons(state)
    slug = _new_slug(state.name)
    with _erased_on_failure(slug), Turns() as turns:
        with before_the_receipt():
            tournament = Tournament.objects.create(
                slug=slug,
                name=state.name,
                visibility=Tournament.Visibility.PRIVATE,
                revision=UNFINISHED,
                deleted_at=timezone.now(),
                document_header=header_of(state),
            )
            for before, after in pairwise(_growing(state)):
                store_difference(tournament, before, after)
                turns.give_way()
            created = Message(
                gettext_noop("The tournament was created. Entries: %(count)s."), count=len(state.teams)
            )
            tournament.history.create(actor=actor, lines=pack([created]))
            yield tournament, turns
        tournament.owner = owner
        tournament.visibility = visibility
        tournament.deleted_at = None
        tournament.revision = next_revision(UNFINISHED)
        tournament.save()


@contextmanager
def _erased_on_failure(slug: str) -> Iterator[None]:
    """Earlier turns are committed by the time that a refusal, or the request's twin, stops the last."""
    try:
        yield
    except BaseException:
        with before_the_receipt(), suppress(DatabaseError):
            for tournament in Tournament.objects.filter(slug=slug, revision=UNFINISHED):
                tournament.delete()
        raise


def _growing(state: TournamentState) -> Iterator[TournamentState]:
    """From nothing to the whole tournament, in steps that are each quick to store."""
    yield TournamentState("")
    part = replace(state, rounds=(), later_stages={})
    for count in range(ROWS_AT_ONCE, len(state.teams), ROWS_AT_ONCE):
        yield replace(part, teams=state.teams[:count])
    yield part
    for stage in state.stages:
        rounds = state.stage(stage)
        for count in range(1, len(rounds) + 1):
            part = part.with_stage(stage, rounds[:count])
            yield part


def erase_unfinished() -> None:
    """What a killed server left half stored. A recent one may be another process's work in progress."""
    an_hour_ago = timezone.now() - timedelta(hours=1)
    for tournament in Tournament.objects.filter(revision=UNFINISHED, deleted_at__lt=an_hour_ago):
        tournament.delete()


def copy_tournament(tournament: Tournament, name: str, owner: User) -> Tournament:
    """The same rules and teams, with nothing played."""
    state = snapshot(tournament).state
    teams = tuple(team._replace(withdrawn=False, checked_in=False, absences=()) for team in state.teams)
    rules = replace(state.rules, seed=new_seed() if state.rules.seed else 0)
    fresh = TournamentState(
        name, rules, teams, apart=state.apart, details=state.details._replace(start="", end="")
    )
    return create_tournament(fresh, owner, owner.username, tournament.visibility)


def set_visibility(tournament: Tournament, actor: str, visibility: str) -> None:
    with editing(tournament, actor, deleted=True) as edit:
        before, edit.tournament.visibility = edit.tournament.visibility, visibility
        if visibility != before:
            template = gettext_noop("Visibility: from “%(before)s” to “%(after)s”.")
            edit.note(template, before=Message(_SEEN_AS[before]), after=Message(_SEEN_AS[visibility]))


def set_people(tournament: Tournament, actor: str, owner: User | None, organisers: Collection[User]) -> None:
    with editing(tournament, actor, deleted=True) as edit:
        row = edit.tournament
        if owner != row.owner:
            row.owner = owner
            edit.note(gettext_noop("The owner is now %(name)s."), name=owner or "–")
        if set(organisers) != set(row.organisers.all()):
            row.organisers.set(organisers)
            edit.note(gettext_noop("The co-organisers are now: %(names)s."), names=list(organisers))


def delete_tournament(tournament: Tournament, actor: str) -> None:
    with editing(tournament, actor, deleted=True) as edit:
        if not edit.tournament.deleted_at:
            edit.tournament.deleted_at = timezone.now()
            edit.note(gettext_noop("The tournament was deleted."))


def restore_tournament(tournament: Tournament, actor: str) -> None:
    with editing(tournament, actor, deleted=True) as edit:
        if edit.tournament.deleted_at:
            edit.tournament.deleted_at = None
            edit.note(gettext_noop("The tournament was restored."))


def erase_tournament(tournament: Tournament) -> None:
    """For good. Only a tournament that is already deleted can be erased."""
    with editing(tournament, "", deleted=True) as edit:
        if not edit.tournament.deleted_at:
            raise Refusal(gettext_noop("Delete “%(name)s” before erasing it."), name=tournament.name)
        edit.tournament.delete()


def run_clock(tournament: Tournament, actor: str, command: str, minutes: int) -> None:
    """`command` is start, pause, resume, extend or stop. A paused clock stands at its end minus the pause."""
    check_range(gettext_noop("Minutes"), minutes, 1, 24 * 60)
    with editing(tournament, actor) as edit:
        row, now = edit.tournament, timezone.now()
        ends, paused = row.clock_ends_at, row.clock_paused_at
        if command == "start":
            ends, paused = now + timedelta(minutes=minutes), None
        elif command == "stop" or ends is None:
            ends = paused = None
        elif command == "extend":
            ends = max(ends, paused or now) + timedelta(minutes=minutes)
        elif command == "pause":
            paused = paused or now
        elif paused:
            ends, paused = ends + (now - paused), None
        row.clock_ends_at, row.clock_paused_at = ends, paused
        edit.touch()
