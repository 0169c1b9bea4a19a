"""Engine messages and each sport's words, in the reader's language."""

from typing import TypedDict

from django.utils.translation import gettext, pgettext

from tournaments.engine.stages import STAGES, stage_of
from tournaments.engine.tournament import RoundKey, TournamentState
from tournaments.engine.wording.messages import spoken
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.vocabulary import WORDS
from tournaments.selectors.snapshots import Snapshot


class RoundLink(TypedDict):
    key: RoundKey
    path: str
    name: str
    short: str
    counts_for_points: bool


def say(message: object) -> str:
    """A Message, a list of things to say, or a plain value."""
    return spoken(message, gettext)


def words(state: TournamentState) -> dict[str, str]:
    vocabulary = WORDS[state.rules.words]._asdict()
    said = {name: gettext(word) for name, word in vocabulary.items()}
    said["sport"] = state.rules.words
    if state.rules.words == "chess":
        # Other languages name the pieces differently from kendo's white side.
        said["side_a"] = pgettext("chess pieces", "White")
        said["side_b"] = pgettext("chess pieces", "Black")
    return said


def key_text(key: RoundKey) -> str:
    """A round as it stands in an address: "3", "playoff-1" or "cut-2"."""
    return f"{stage_of(key).address_prefix}{key.number}"


def key_from(text: str) -> RoundKey:
    prefix = text.rstrip("0123456789")
    number = text.removeprefix(prefix)
    for stage in STAGES.values():
        if stage.address_prefix == prefix:
            return RoundKey(stage.key, int(number))
    raise ValueError(text)


def round_links(state: TournamentState) -> list[RoundLink]:
    return [_round_link(state, key) for key, _ in state.all_rounds()]


def _round_link(state: TournamentState, key: RoundKey) -> RoundLink:
    name = say(round_name(state, key))
    counts_for_points = stage_of(key).counts_for_points
    return {
        "key": key,
        "path": key_text(key),
        "name": name,
        "short": str(key.number) if counts_for_points else name,
        "counts_for_points": counts_for_points,
    }


def status(snapshot: Snapshot, state: TournamentState) -> str:
    """Where the tournament stands, in a few words."""
    key = state.current
    if key is None:
        return gettext("Not started")
    if snapshot.is_final:
        return gettext("Finished")
    if stage_of(key).counts_for_points:
        return gettext("Round %(number)s of %(planned)s") % {
            "number": key.number,
            "planned": state.planned_rounds,
        }
    return say(round_name(state, key))
