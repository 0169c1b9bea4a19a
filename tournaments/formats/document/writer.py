"""An event to a tournament document. Settings that the preset already gives are left out."""

from dataclasses import fields
from decimal import Decimal
from typing import Any

import msgspec

from tournaments.engine.members import member_named
from tournaments.engine.rules import CHAIN, PRESETS, Rules, chain_led_by
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Bout, Details, Fight, Round, Team, TournamentState
from tournaments.formats.document import schema

_ENCODER = msgspec.json.Encoder(decimal_format="number")


def write_document(tournament: TournamentState, **more: object) -> bytes:
    """`more` adds top-level keys for what the engine does not know of, such as the history."""
    return encode(msgspec.to_builtins(document_of(tournament), builtin_types=[Decimal]) | more)


def encode(value: object) -> bytes:
    return _ENCODER.encode(value) + b"\n"


def _plain(value: Decimal) -> Decimal:
    return Decimal(number_text(value))


def document_of(tournament: TournamentState) -> schema.Document:
    coming = len(tournament.rounds) + 1
    announced = tuple(
        schema.ByePart(team.id, absence.kind)
        for team in tournament.teams
        for absence in team.absences
        if absence.round == coming
    )
    later_stages: dict[str, Any] = {
        stage: _rounds(tournament, rounds) for stage, rounds in tournament.later_stages.items()
    }
    return schema.Document(
        format=schema.FORMAT,
        name=tournament.name,
        rules=_rules(tournament.rules),
        teams=tuple(_team(team, coming) for team in tournament.teams),
        rounds=(
            *_rounds(tournament, tournament.rounds),
            *([schema.RoundPart((), announced, "draft")] if announced else []),
        ),
        **later_stages,
        fixed_rounds=tournament.fixed_rounds,
        places_shared=tournament.places_shared,
        adjustments=tuple(schema.AdjustmentPart(*each) for each in tournament.adjustments),
        apart=tuple(schema.ApartPart(*each) for each in tournament.apart),
        amendments=tuple(
            schema.AmendmentPart(each.round, _rules(each.before), _rules(each.after))
            for each in tournament.amendments
        ),
        virtual_points=tuple(schema.VirtualPointsPart(*each) for each in tournament.virtual_points),
        baku_last=tournament.baku_last,
        retired_id=tournament.retired_id,
        details=None if tournament.details == Details() else schema.DetailsPart(*tournament.details),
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


def _rounds(tournament: TournamentState, rounds: tuple[Round, ...]) -> tuple[schema.RoundPart, ...]:
    return tuple(_round(tournament, round_) for round_ in rounds)


def _round(tournament: TournamentState, round_: Round) -> schema.RoundPart:
    return schema.RoundPart(
        tuple([_fight(tournament, fight, position) for position, fight in enumerate(round_.fights, 1)]),
        tuple(schema.ByePart(*bye) for bye in round_.byes),
        round_.state,
    )


def _fight(tournament: TournamentState, fight: Fight, position: int) -> schema.FightPart:
    reason = fight.reason
    return schema.FightPart(
        fight.a,
        fight.b,
        fight.result,
        None if fight.table == position else fight.table,
        fight.forfeit,
        fight.score and (_plain(fight.score[0]), _plain(fight.score[1])),
        fight.drawn_games,
        fight.unrated,
        tuple([_bout(bout, tournament.team[fight.a], tournament.team[fight.b]) for bout in fight.bouts]),
        reason
        and schema.ReasonPart(reason.group, _plain(reason.points_a), _plain(reason.points_b), *reason[3:]),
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
