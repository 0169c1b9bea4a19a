"""An event to a tournament document. Settings that the preset already gives are left out."""

from dataclasses import fields
from decimal import Decimal
from typing import Any

import msgspec

from tournaments.engine.members import member_named
from tournaments.engine.rules import CHAIN, PRESETS, Rules, chain_led_by
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Bout, Details, Event, Fight, Round, Team
from tournaments.formats.document import schema

_ENCODER = msgspec.json.Encoder(decimal_format="number")


def write_document(event: Event, **more: object) -> bytes:
    """`more` adds top-level keys for what the engine does not know of, such as the history."""
    return encode(msgspec.to_builtins(document_of(event), builtin_types=[Decimal]) | more)


def encode(value: object) -> bytes:
    return _ENCODER.encode(value) + b"\n"


def _plain(value: Decimal) -> Decimal:
    return Decimal(number_text(value))


def document_of(event: Event) -> schema.Document:
    coming = len(event.rounds) + 1
    announced = tuple(
        schema.ByePart(team.id, absence.kind)
        for team in event.teams
        for absence in team.absences
        if absence.round == coming
    )
    return schema.Document(
        format=schema.FORMAT,
        name=event.name,
        rules=_rules(event.rules),
        teams=tuple(_team(team, coming) for team in event.teams),
        rounds=(
            *_rounds(event, event.rounds),
            *([schema.RoundPart((), announced, "draft")] if announced else []),
        ),
        playoffs=_rounds(event, event.playoffs),
        cut=_rounds(event, event.cut),
        fixed_rounds=event.fixed_rounds,
        places_shared=event.places_shared,
        adjustments=tuple(schema.AdjustmentPart(*each) for each in event.adjustments),
        apart=tuple(schema.ApartPart(*each) for each in event.apart),
        amendments=tuple(
            schema.AmendmentPart(each.round, _rules(each.before), _rules(each.after))
            for each in event.amendments
        ),
        virtual_points=tuple(schema.VirtualPointsPart(*each) for each in event.virtual_points),
        baku_last=event.baku_last,
        retired_id=event.retired_id,
        details=None if event.details == Details() else schema.DetailsPart(*event.details),
    )


def _rules(rules: Rules) -> schema.RulesPart:
    preset = PRESETS[rules.preset]
    own: dict[str, Any] = {
        field.name: getattr(rules, field.name)
        for field in fields(Rules)
        if field.name == "preset" or getattr(rules, field.name) != getattr(preset, field.name)
    }
    if "points" in own:
        given = {name: _plain(value) for name, value in rules.points._asdict().items() if value is not None}
        own["points"] = schema.PointsPart(**given)
    leader = rules.tie_breaks[0] if rules.tie_breaks else ""
    if "tie_breaks" in own and leader in CHAIN and rules.tie_breaks == chain_led_by(leader):
        own["tie_break"] = own.pop("tie_breaks")[0]
    return schema.RulesPart(**own)


def _team(team: Team, coming: int) -> schema.TeamPart:
    later = tuple(schema.AbsencePart(*each) for each in team.absences if each.round != coming)  # type: ignore[arg-type]
    given: dict[str, Any] = team._asdict() | {"absences": later}
    return schema.TeamPart(**given)


def _rounds(event: Event, rounds: tuple[Round, ...]) -> tuple[schema.RoundPart, ...]:
    return tuple(_round(event, round_) for round_ in rounds)


def _round(event: Event, round_: Round) -> schema.RoundPart:
    return schema.RoundPart(
        tuple([_fight(event, fight, position) for position, fight in enumerate(round_.fights, 1)]),
        tuple(schema.ByePart(*bye) for bye in round_.byes),
        round_.state,
    )


def _fight(event: Event, fight: Fight, position: int) -> schema.FightPart:
    note = fight.note
    return schema.FightPart(
        fight.a,
        fight.b,
        fight.result,
        None if fight.table == position else fight.table,
        fight.forfeit,
        fight.score and (_plain(fight.score[0]), _plain(fight.score[1])),
        fight.drawn_games,
        fight.unrated,
        tuple([_bout(bout, event.team[fight.a], event.team[fight.b]) for bout in fight.bouts]),
        note and schema.NotePart(note.group, _plain(note.points_a), _plain(note.points_b), *note[3:]),
    )


def _bout(bout: Bout, team_a: Team, team_b: Team) -> schema.BoutPart:
    """An id is written only where the name does not lead to it."""
    return schema.BoutPart(
        a=bout.a,
        b=bout.b,
        calls=bout.calls,
        a_member=None if bout.a_member == member_named(team_a, bout.a) else bout.a_member,
        b_member=None if bout.b_member == member_named(team_b, bout.b) else bout.b_member,
    )
