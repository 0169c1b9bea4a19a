"""What a round brought a team, told from its own side."""

from tournaments.engine.rules import Side
from tournaments.engine.standings.records import RoundOutcome, outcome_for
from tournaments.engine.tournament import Fight, TournamentState
from tournaments.engine.wording.labels import BYE_NAMES
from tournaments.engine.wording.messages import Message, gettext_noop

_PLAYED = {
    "win": gettext_noop("Beat %(name)s"),
    "draw": gettext_noop("Drew with %(name)s"),
    "loss": gettext_noop("Lost to %(name)s"),
    "pending": gettext_noop("Playing %(name)s"),
}
_FORFEITED = {
    "win": gettext_noop("Won by forfeit against %(name)s"),
    "loss": gettext_noop("Lost by forfeit against %(name)s"),
}


def fight_message(state: TournamentState, fight: Fight, side: Side) -> Message:
    """How a fight went for one side, without the score."""
    templates = _FORFEITED if fight.forfeit else _PLAYED
    opponent = fight.b if side == "a" else fight.a
    return Message(templates[outcome_for(fight, side)], name=state.label[opponent])


def outcome_message(state: TournamentState, outcome: RoundOutcome) -> Message:
    if outcome.fight and outcome.side:
        return fight_message(state, outcome.fight, outcome.side)
    bye_kind = "zero" if outcome.kind == "missed" else outcome.kind
    return Message(BYE_NAMES[bye_kind])  # type: ignore[index]
