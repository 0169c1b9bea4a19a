"""What settings and their values are called, on forms, on the rules page and in the history."""

from typing import Any

from tournaments.engine.pairing.systems import PAIRING_SYSTEMS
from tournaments.engine.rules import ByeKind
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Bye
from tournaments.engine.wording.messages import Message, gettext_noop

LABELS = {
    "name": gettext_noop("Name"),
    "rounds": gettext_noop("Rounds"),
    "points": gettext_noop("Points"),
    "pairing": gettext_noop("Pairing"),
    "sides": gettext_noop("Balance sides or colours"),
    "tie_breaks": gettext_noop("Tie-breaks"),
    "avoid_repeats": gettext_noop("Avoid repeated pairings"),
    "critical_places": gettext_noop("Places to play off"),
    "words": gettext_noop("Words on the page"),
    "clubs_apart": gettext_noop("Keep club-mates apart"),
    "clubs_apart_first": gettext_noop("Keep club-mates apart in round 1"),
    "areas": gettext_noop("Shiaijo or courts"),
    "drafts": gettext_noop("Show me each round as a draft first"),
    "scoring": gettext_noop("Result form"),
    "team_size": gettext_noop("Team size"),
    "best_of": gettext_noop("Best of"),
    "top_cut": gettext_noop("Top cut"),
    "third_place": gettext_noop("Play for third place"),
    "baku": gettext_noop("Baku acceleration"),
    "initial_side": gettext_noop("Top seed’s colour in round 1"),
    "club": gettext_noop("Club"),
    "rating": gettext_noop("Rating"),
    "members": gettext_noop("Members"),
    "checked_in": gettext_noop("Checked in"),
    "table": gettext_noop("Fixed table"),
    "absences": gettext_noop("Absences"),
    "title": gettext_noop("Title"),
    "fide_id": gettext_noop("FIDE id"),
    "federation": gettext_noop("Federation"),
    "sex": gettext_noop("Sex"),
    "born": gettext_noop("Date of birth"),
    "city": gettext_noop("City"),
    "start": gettext_noop("First day"),
    "end": gettext_noop("Last day"),
    "chief_arbiter": gettext_noop("Chief arbiter"),
    "deputy_arbiter": gettext_noop("Deputy arbiter"),
    "time_control": gettext_noop("Time control"),
}

CHOICES = {
    "pairing": {key: system.label for key, system in PAIRING_SYSTEMS.items()},
    "words": {
        "kendo": gettext_noop("Team, fight, shiaijo"),
        "chess": gettext_noop("Player, game, board"),
        "cards": gettext_noop("Player, match, table"),
    },
    "scoring": {
        "kendo": gettext_noop("Kendo bouts"),
        "boards": gettext_noop("A plain result for each board"),
        "games": gettext_noop("Games of a best-of match"),
    },
    "initial_side": {"a": gettext_noop("White"), "b": gettext_noop("Black")},
}

BYE_NAMES: dict[ByeKind, str] = {
    "pairing": gettext_noop("Bye"),
    "full": gettext_noop("Missed, counts as a win"),
    "half": gettext_noop("Missed, counts as a draw"),
    "zero": gettext_noop("Missed, no points"),
}


def bye_name(bye: Bye) -> str:
    return gettext_noop("No opponent") if bye.is_left_over else BYE_NAMES[bye.kind]


def setting_text(name: str, value: Any) -> object:
    """A value of a setting or of a team's field, as something that a Message can hold."""
    if name in CHOICES:
        return Message(CHOICES[name][value])
    if name == "points":
        texts = {kind: number_text(getattr(value, kind)) for kind in ("win", "draw", "loss")}
        template = gettext_noop("win %(win)s, draw %(draw)s, loss %(loss)s, bye %(bye)s")
        return Message(template, **texts, bye=number_text(value.for_bye("pairing")))
    if name == "tie_breaks":
        return [Message(TIE_BREAKS[key].name) for key in value]
    if value == ():
        return "–"
    if name == "absences":
        return [
            Message("%(round)s: %(kind)s", round=number, kind=Message(BYE_NAMES[kind]))
            for number, kind in value
        ]
    if isinstance(value, bool):
        return Message(gettext_noop("yes") if value else gettext_noop("no"))
    if isinstance(value, tuple):
        return list(value)
    return "–" if value is None else value
