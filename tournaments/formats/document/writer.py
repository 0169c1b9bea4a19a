"""A tournament to a tournament document. Settings that the preset already gives are left out."""

from dataclasses import fields
from decimal import Decimal
from typing import Any

import msgspec

from tournaments.engine.members import member_named
from tournaments.engine.rules import CHAIN, PRESETS, Rules, chain_led_by
from tournaments.engine.text import number_text
from tournaments.engine.tournament import (
    Amendment,
    Bout,
    Details,
    Fight,
    PairingReason,
    Round,
    Team,
    TournamentState,
)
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
    later_stages: dict[str, Any] = {
        stage: _rounds(tournament, rounds) for stage, rounds in tournament.later_stages.items()
    }
    has_details = tournament.details != Details()
    return schema.Document(
        format=schema.FORMAT,
        name=tournament.name,
        rules=_rules(tournament.rules),
        teams=tuple(_team(team, coming) for team in tournament.teams),
        rounds=_rounds(tournament, tournament.rounds) + _announced(tournament, coming),
        **later_stages,
        fixed_rounds=tournament.fixed_rounds,
        places_shared=tournament.places_shared,
        adjustments=tuple(schema.AdjustmentPart(**each._asdict()) for each in tournament.adjustments),
        apart=tuple(schema.ApartPart(**each._asdict()) for each in tournament.apart),
        amendments=tuple(map(_amendment, tournament.amendments)),
        virtual_points=tuple(
            schema.VirtualPointsPart(**each._asdict()) for each in tournament.virtual_points
        ),
        baku_last=tournament.baku_last,
        retired_id=tournament.retired_id,
        details=schema.DetailsPart(**tournament.details._asdict()) if has_details else None,
    )


def _announced(tournament: TournamentState, coming: int) -> tuple[schema.RoundPart, ...]:
    """The absences from the coming round, as a last round that has byes and no fights."""
    byes = []
    for team in tournament.teams:
        for absence in team.absences:
            if absence.round == coming:
                byes.append(schema.ByePart(team=team.id, kind=absence.kind))
    if not byes:
        return ()
    return (schema.RoundPart(fights=(), byes=tuple(byes), state="draft"),)


def _amendment(amendment: Amendment) -> schema.AmendmentPart:
    return schema.AmendmentPart(
        round=amendment.round, before=_rules(amendment.before), after=_rules(amendment.after)
    )


def _rules(rules: Rules) -> schema.RulesPart:
    preset = PRESETS[rules.preset]
    own: dict[str, Any] = {"preset": rules.preset}
    for field in fields(Rules):
        value = getattr(rules, field.name)
        if value != getattr(preset, field.name):
            own[field.name] = value
    if "points" in own:
        given = {name: _plain(value) for name, value in rules.points._asdict().items() if value is not None}
        own["points"] = schema.PointsPart(**given)
    leader = rules.tie_breaks[0] if rules.tie_breaks else ""
    if "tie_breaks" in own and leader in CHAIN and rules.tie_breaks == chain_led_by(leader):
        del own["tie_breaks"]
        own["tie_break"] = leader
    return schema.RulesPart(**own)


def _team(team: Team, coming: int) -> schema.TeamPart:
    absences = [schema.AbsencePart(**each._asdict()) for each in team.absences if each.round != coming]
    fields = team._asdict()
    fields["absences"] = tuple(absences)
    return schema.TeamPart(**fields)


def _rounds(tournament: TournamentState, rounds: tuple[Round, ...]) -> tuple[schema.RoundPart, ...]:
    return tuple(_round(tournament, round_) for round_ in rounds)


def _round(tournament: TournamentState, round_: Round) -> schema.RoundPart:
    fights = [_fight(tournament, fight, position) for position, fight in enumerate(round_.fights, 1)]
    byes = [schema.ByePart(**bye._asdict()) for bye in round_.byes]
    return schema.RoundPart(fights=tuple(fights), byes=tuple(byes), state=round_.state)


def _fight(tournament: TournamentState, fight: Fight, position: int) -> schema.FightPart:
    bouts = [_bout(bout, tournament.team[fight.a], tournament.team[fight.b]) for bout in fight.bouts]
    return schema.FightPart(
        a=fight.a,
        b=fight.b,
        result=fight.result,
        table=None if fight.table == position else fight.table,
        forfeit=fight.forfeit,
        score=_score(*fight.score) if fight.score else None,
        drawn_games=fight.drawn_games,
        unrated=fight.unrated,
        bouts=tuple(bouts),
        note=_reason(fight.reason) if fight.reason else None,
    )


def _score(a: Decimal, b: Decimal) -> tuple[Decimal, Decimal]:
    return _plain(a), _plain(b)


def _reason(reason: PairingReason) -> schema.ReasonPart:
    return schema.ReasonPart(
        group=reason.group,
        points_a=_plain(reason.points_a),
        points_b=_plain(reason.points_b),
        cause=reason.cause,
        meetings=reason.meetings,
        others=reason.others,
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
