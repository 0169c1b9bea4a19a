"""Engine messages and each sport's words, in the reader's language."""

from django.utils.translation import gettext, pgettext

from tournaments.engine.stages import STAGES, stage_of
from tournaments.engine.tournament import RoundKey, TournamentState
from tournaments.engine.wording.messages import spoken
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.vocabulary import WORDS
from tournaments.selectors.snapshots import Snapshot


def say(message: object) -> str:
    """A Message, a list of things to say, or a plain value."""
    return spoken(message, gettext)


def words(state: TournamentState) -> dict[str, str]:
    vocabulary = WORDS[state.rules.words]._asdict()
    said = {"sport": state.rules.words} | {name: gettext(word) for name, word in vocabulary.items()}
    if state.rules.words == "chess":
        # Other languages name the pieces differently from kendo's white side.
        said |= {"side_a": pgettext("chess pieces", "White"), "side_b": pgettext("chess pieces", "Black")}
    return said


def key_text(key: RoundKey) -> str:
    """A round as it stands in an address: "3", "playoff-1" or "cut-2"."""
    return f"{stage_of(key).address_prefix}{key.number}"


def key_from(text: str) -> RoundKey:
    prefix = text.rstrip("0123456789")
    stage = next((stage.key for stage in STAGES.values() if stage.address_prefix == prefix), None)
    if stage is None:
        raise ValueError(text)
    return RoundKey(stage, int(text[len(prefix) :]))


def round_links(state: TournamentState) -> list[dict[str, object]]:
    return [
        {
            "key": key,
            "path": key_text(key),
            "name": (name := say(round_name(state, key))),
            "short": str(key.number) if key.stage == "rounds" else name,
        }
        for key, _ in state.all_rounds()
    ]


def status(snapshot: Snapshot, state: TournamentState) -> str:
    """Where the event stands, in a few words."""
    key = state.current
    if key is None:
        return gettext("Not started")
    if snapshot.is_final:
        return gettext("Finished")
    if key.stage == "rounds":
        return gettext("Round %(number)s of %(planned)s") % {
            "number": key.number,
            "planned": state.planned_rounds,
        }
    return say(round_name(state, key))
