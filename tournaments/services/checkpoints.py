"""Bringing back what a line of the history took away."""

from functools import partial
from typing import NamedTuple

from tournaments.engine.actions.restoring import restore_rounds, restore_teams
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop
from tournaments.formats.document import read_document
from tournaments.models import Tournament
from tournaments.services.changes import Action, change_tournament


class Restore(NamedTuple):
    action: Action
    name: Message


def find_restore(tournament: Tournament, change: int) -> Restore:
    kept = tournament.history.filter(pk=change).exclude(before="").first()
    if kept is None:
        raise Refusal(gettext_noop("That change took nothing away."))
    earlier = read_document(kept.before.encode())
    action = partial(restore_teams if kept.only_teams else restore_rounds, earlier=earlier)
    name = Message(
        gettext_noop("Restored: what was there before the change by %(actor)s at %(time)s UTC."),
        actor=kept.actor,
        time=f"{kept.at:%Y-%m-%d %H:%M:%S}",
    )
    return Restore(action, name)


def restore_checkpoint(tournament: Tournament, actor: str, change: int) -> None:
    restore = find_restore(tournament, change)
    change_tournament(tournament, actor, restore.action, restores=restore.name)
