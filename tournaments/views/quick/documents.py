"""The tournament as the form carries it, and as a download brings it back."""

from tournaments.engine.actions.quick import check_length, check_limits, without_drafts
from tournaments.engine.pairing.reasons import with_reasons
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.document import read_document, write_document
from tournaments.formats.files import kind_of


def document_text(state: TournamentState) -> str:
    return write_document(state).decode().strip()


def carried_tournament(text: str) -> TournamentState:
    check_length(text)
    return _read(text.encode())


def opened_tournament(content: bytes) -> TournamentState:
    if kind_of(content) != "document":
        raise Refusal(
            gettext_noop(
                "This is not a file that “Download” made. Paste a list into “Names”, "
                "or sign in to open other kinds of file."
            )
        )
    return fit_to_carry(with_reasons(_read(content)))


def _read(content: bytes) -> TournamentState:
    state = read_document(content)
    check_limits(state)
    return without_drafts(state)


def fit_to_carry(state: TournamentState) -> TournamentState:
    """Refuses a step that would give the browser a tournament which the page could not take back."""
    check_limits(state)
    check_length(document_text(state))
    return state
