"""What every reader gives back, and how it points at a line."""

from typing import NamedTuple

from tournaments.engine.limits import MAX_FILE_BYTES
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.messages import Message, Refusal, first_few, gettext_noop


class Reading(NamedTuple):
    tournament: TournamentState
    notes: list[Message]  # what had to be inferred or was left out


def naming(template: str, names: list[str]) -> list[Message]:
    """A note on these names, if there are any. They are quoted, as chess names hold commas."""
    if not names:
        return []
    quoted: list[object] = [f"“{name}”" for name in names]
    return [Message(template, names=first_few(quoted))]


def on_line(line: int, cause: Refusal | Message) -> Refusal:
    message = cause.message if isinstance(cause, Refusal) else cause
    return Refusal(gettext_noop("Line %(line)s: %(cause)s"), line=line, cause=message)


def check_size(content: bytes | str) -> None:
    if len(content) > MAX_FILE_BYTES:
        raise Refusal(
            gettext_noop("The file is larger than %(limit)s MB."), limit=MAX_FILE_BYTES // 1_000_000
        )


def is_workbook(data: bytes) -> bool:
    """XLSX and ODS are zip archives; the older XLS is a compound file."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
