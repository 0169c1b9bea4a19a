"""Bringing back what a line of the history took away."""

from functools import partial

from tournaments.engine.actions.restoring import restore_rounds, restore_teams
from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.formats.document import read_document
from tournaments.models import Tournament
from tournaments.services.changes import Action, change_event


def restoring(tournament: Tournament, change: int) -> Action:
    """The action that brings back what a line of the history took away."""
    kept = tournament.history.filter(pk=change).exclude(before="").first()
    if kept is None:
        raise Refusal(gettext_noop("That change took nothing away."))
    return partial(
        restore_teams if kept.only_teams else restore_rounds, earlier=read_document(kept.before.encode())
    )


def restore_checkpoint(tournament: Tournament, actor: str, change: int) -> None:
    """What this replaces can be restored in turn."""
    change_event(tournament, actor, restoring(tournament, change), restorable=True)
