"""The event as the form carries it, and as a download brings it back."""

from tournaments.engine.actions.quick import check_length, check_limits, without_drafts
from tournaments.engine.pairing.reasons import with_notes
from tournaments.engine.tournament import Event
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.document import read_document, write_document
from tournaments.formats.files import kind_of


def document_text(event: Event) -> str:
    return write_document(event).decode().strip()


def carried_event(text: str) -> Event:
    check_length(text)
    return _read(text.encode())


def opened_event(content: bytes) -> Event:
    if kind_of(content) != "document":
        raise Refusal(
            gettext_noop(
                "This is not a file that “Download” made. Paste a list into “Names”, "
                "or sign in to open other kinds of file."
            )
        )
    return fit_to_carry(with_notes(_read(content)))


def _read(content: bytes) -> Event:
    event = read_document(content)
    check_limits(event)
    return without_drafts(event)


def fit_to_carry(event: Event) -> Event:
    """Refuses a step that would give the browser an event which the page could not take back."""
    check_limits(event)
    check_length(document_text(event))
    return event
