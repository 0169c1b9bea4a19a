"""Asking before a form is carried out, and the questions about a tournament as a whole."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext

from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.history import describe_changes
from tournaments.engine.wording.messages import unpack
from tournaments.models import Change
from tournaments.presenters.text import say

CONFIRM = "confirm"
CONFIRMED = {CONFIRM: "1"}
_CHANGES_SHOWN = 12


class Question(Exception):
    """Raised by a view before it has changed anything. Saying yes posts the form again, with `answer` added."""

    def __init__(
        self,
        title: str,
        lines: Sequence[str],
        button: str,
        answer: Mapping[str, str] | None = None,
        *,
        other_answers: Mapping[str, str] | None = None,  # buttons, by the name of the field that each adds
        danger: bool = False,
        status: int = 200,
    ) -> None:
        super().__init__(title)
        self.title = title
        self.lines = lines
        self.button = button
        self.answer = answer or {}
        self.other_answers = other_answers or {}
        self.danger = danger
        self.status = status


def stale_page_question(changes: Sequence[Change]) -> Question:
    happened = []
    for change in changes:
        happened += [f"{change.actor}: {say(line)}" for line in unpack(change.lines)]
    if len(happened) > _CHANGES_SHOWN:
        happened = ["…", *happened[-_CHANGES_SHOWN:]]
    lines = [gettext("Nothing is saved yet. This has happened since your page was shown:"), *happened]
    return Question(gettext("Your page was out of date"), lines, gettext("Go ahead all the same"), status=409)


def restore_question(state: TournamentState, restored: TournamentState) -> Question:
    changes = [say(line) for line in describe_changes(state, restored)]
    if changes:
        introduction = gettext(
            "This is what the history will then say. Rounds and results that it replaces can be restored in turn."
        )
    else:
        introduction = gettext("There is nothing left to restore.")
    return Question(gettext("Restore"), [introduction, *changes], gettext("Restore"))


def delete_question(state: TournamentState) -> Question:
    results = sum(len(round_.fights) - len(round_.missing) for _, round_ in state.all_rounds())
    loss = gettext("Its pages and links stop working. It holds %(teams)s entries and %(results)s results.")
    lines = [
        loss % {"teams": len(state.teams), "results": results},
        gettext("You can restore it from the front page."),
    ]
    title = gettext("Delete “%(name)s”") % {"name": state.name}
    return Question(title, lines, gettext("Delete"), danger=True)
