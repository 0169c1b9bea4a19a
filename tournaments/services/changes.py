"""The one write path: lock the tournament, check again, write, add to the history, raise the revision."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy

from django.db import transaction

from tournaments.engine.topics import topics_of_change
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.history import describe_changes, loses_rounds, loses_teams
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop, pack
from tournaments.formats.document import write_document
from tournaments.models import Tournament
from tournaments.selectors.snapshots import Snapshot, lock, remember, snapshot
from tournaments.services.rows import store_difference

Action = Callable[[TournamentState], TournamentState]
_TRIES_BEFORE_LOCKING = 3


class Edit:
    """A tournament under its lock. Whoever changes the row, or rows beside it, must `note` or `touch` it."""

    def __init__(self, tournament: Tournament, actor: str) -> None:
        self.tournament = tournament
        self.actor = actor
        self.before = self.state = snapshot(tournament, locked=True).state
        self.lines: list[Message] = []
        self.topics: list[str] = []  # of what is not part of the tournament, such as the links
        self.touched = False
        self.keep_before = False  # so that the history can restore it, even if no round or team goes

    def touch(self) -> None:
        self.touched = True

    def note(self, template: str, /, **values: object) -> None:
        self.lines.append(Message(template, **values))
        self.touch()


def next_revision(last: int) -> int:
    """Taken from the clock, so that a restored database does not hand out an old revision again."""
    return max(last + 1, time.time_ns() // 1000)


@contextmanager
def editing(tournament: Tournament, actor: str, *, deleted: bool = False) -> Iterator[Edit]:
    """All or nothing. The caller's row is brought up to date, and keeps no change that was refused."""
    row = copy(tournament)
    with transaction.atomic():
        try:
            lock(row)
        except Tournament.DoesNotExist:
            raise Refusal(gettext_noop("This tournament has been deleted.")) from None
        if row.deleted_at and not deleted:
            raise Refusal(gettext_noop("This tournament has been deleted."))
        edit = Edit(row, actor)
        yield edit
        if edit.touched or edit.state != edit.before:
            _store(edit)
    vars(tournament).update(vars(row))


def _store(edit: Edit) -> None:
    row, before, after = edit.tournament, edit.before, edit.state
    store_difference(row, before, after)
    row.revision = next_revision(row.revision)
    if lines := [*edit.lines, *describe_changes(before, after)]:
        rounds_go = edit.keep_before or loses_rounds(before, after)
        only_teams = not rounds_go and loses_teams(before, after)
        kept = write_document(before).decode() if rounds_go or only_teams else ""
        row.history.create(
            actor=edit.actor,
            lines=pack(lines),
            before=kept,
            only_teams=only_teams,
            revision=row.revision,
            topics=[*edit.topics, *topics_of_change(before, after)],
        )
    if before.current != after.current:
        row.reports.all().delete()
        row.clock_ends_at = row.clock_paused_at = None
    row.save()
    saved = copy(row)
    transaction.on_commit(lambda: remember(saved, after))


def change_tournament(
    tournament: Tournament, actor: str, action: Action, *, restores: Message | None = None
) -> Snapshot:
    """Store what an engine action makes of the tournament.

    The action may pair a round, so it runs before the lock is taken: on SQLite that lock stops every
    tournament's writes. Its outcome is stored only if nobody has changed the tournament in the meantime.
    `restores` names a restore in the history, from where it can be taken back in turn.
    """
    for attempt in range(1, _TRIES_BEFORE_LOCKING + 1):
        seen = snapshot(tournament)
        started = time.perf_counter()
        proposed = action(seen.state)
        quick = time.perf_counter() - started < 0.05
        with editing(tournament, actor) as edit:
            if edit.tournament.revision == seen.revision:
                edit.state = proposed
            elif quick or attempt == _TRIES_BEFORE_LOCKING:
                edit.state = action(edit.before)
            else:
                continue
            if restores and edit.state != edit.before:
                edit.keep_before = True
                edit.lines.append(restores)
        break
    return snapshot(tournament)
