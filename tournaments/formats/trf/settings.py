"""The rules that a file states or implies. For the rest, FIDE's preset holds.

Many files do not give the number of rounds. It is then the last round that any player's line mentions, or the
number of round dates if that is greater. A missing initial colour is worked out from round 1.
"""

import re
from dataclasses import replace

from tournaments.engine.checks.tournament import check_rules
from tournaments.engine.rules import PRESETS, Rules, Side
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.wording.messages import Message, Refusal, first_few, gettext_noop
from tournaments.formats.reading import on_line
from tournaments.formats.trf.fields import tie_break_codes
from tournaments.formats.trf.players import Player
from tournaments.formats.trf.records import Records
from tournaments.formats.trf.rounds import initial_side_of

_FIDE = PRESETS["fide"]


def rules_of(
    records: Records, players: dict[int, Player], planned: int | None, notes: list[Message]
) -> Rules:
    points = _FIDE.points._replace(**records.points)
    try:
        check_rules(replace(_FIDE, points=points))
    except Refusal as cause:
        raise on_line(records.points_line, cause) from None
    if records.has_teams:
        notes.append(Message(gettext_noop("The file’s teams were left out: its players stand alone here.")))
    if records.is_partial:
        template = gettext_noop(
            "The tournament had scores, play-offs or a top cut, which a TRF file does not hold, "
            "so the order may differ. Its backup holds everything."
        )
        notes.append(Message(template))
    if records.system and "DUTCH" not in records.system:
        template = gettext_noop("The file was paired by %(system)s. Further rounds follow the Dutch system.")
        notes.append(Message(template, system=records.system))
    return replace(
        _FIDE,
        rounds=planned,
        points=points._replace(bye=None) if points.bye == points.win else points,
        tie_breaks=_tie_breaks(records, notes),
        baku="BAKU" in records.system,
        initial_side=records.initial_side or _inferred_side(players, notes),
    )


def planned_rounds_of(records: Records, paired: int, notes: list[Message]) -> int | None:
    if records.planned_rounds >= max(paired, 1):
        return records.planned_rounds
    # A bye announced for a later round shows that there is one.
    planned = paired
    for player in records.players.values():
        planned = max(planned, max(player.cells, default=0))
    if records.dated_rounds > planned:
        template = gettext_noop("The number of rounds was taken from the dates in record 132: %(rounds)s.")
        notes.append(Message(template, rounds=records.dated_rounds))
        return records.dated_rounds
    if not paired:
        return None
    template = gettext_noop("The number of rounds was taken from the players’ lines: %(rounds)s.")
    notes.append(Message(template, rounds=planned))
    return planned


def _inferred_side(players: dict[int, Player], notes: list[Message]) -> Side:
    side = initial_side_of(players)
    if side:
        notes.append(Message(gettext_noop("The initial colour was taken from round 1.")))
    return side or _FIDE.initial_side


def _tie_breaks(records: Records, notes: list[Message]) -> tuple[str, ...]:
    if records.tie_breaks:
        keys = {code: key for key, code in tie_break_codes().items()}
        # "/V2026" only names the edition of the rules.
        codes = [re.sub(r"/V\d+", "", code.replace("-", "/")) for code in records.tie_breaks if code != "PTS"]
    elif records.own_tie_breaks:
        keys = {key: key for key in TIE_BREAKS}
        codes = records.own_tie_breaks
    else:
        return _FIDE.tie_breaks
    unknown: list[object] = [code for code in codes if code not in keys]
    if unknown:
        template = gettext_noop("These tie-breaks are not known here and were left out: %(codes)s.")
        notes.append(Message(template, codes=first_few(unknown)))
    return tuple(dict.fromkeys(keys[code] for code in codes if code in keys))
