"""Asking before a form is carried out. The question carries the form's input, so nothing is typed again."""

from collections.abc import Mapping, Sequence

from django.http import QueryDict
from django.utils.translation import gettext

from tournaments.engine.wording.messages import unpack
from tournaments.models import Change
from tournaments.presenters.text import say

SEEN_REVISION = "seen_revision"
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
    happened = [f"{change.actor}: {say(line)}" for change in changes for line in unpack(change.lines)]
    if len(happened) > _CHANGES_SHOWN:
        happened = ["…", *happened[-_CHANGES_SHOWN:]]
    lines = [gettext("Nothing is saved yet. This has happened since your page was shown:"), *happened]
    return Question(gettext("Your page was out of date"), lines, gettext("Go ahead all the same"), status=409)


def carried_fields(posted: QueryDict, added: Mapping[str, str] | None = None) -> list[tuple[str, str]]:
    """A form's input as hidden fields. The page that carries them has its own token and revision."""
    added = added or {}
    replaced = {"csrfmiddlewaretoken", SEEN_REVISION, *added}
    kept = [(name, value) for name in posted if name not in replaced for value in posted.getlist(name)]
    return [*kept, *added.items()]
