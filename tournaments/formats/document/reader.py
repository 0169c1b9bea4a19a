"""A tournament document to a tournament."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any, TypeVar

import msgspec
from msgspec import UNSET
from msgspec.structs import asdict

from tournaments.engine import limits
from tournaments.engine.checks.rounds import refuse_unknown
from tournaments.engine.checks.tournament import check_rules, check_tournament, clean_team
from tournaments.engine.members import member_named
from tournaments.engine.next_round import next_key
from tournaments.engine.results import FightResult
from tournaments.engine.rules import CHAIN, PRESETS, Points, Rules, automatic_rounds, chain_led_by
from tournaments.engine.stages import STAGES
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.text import clean_text
from tournaments.engine.tournament import (
    SWISS,
    Absence,
    Adjustment,
    Amendment,
    Apart,
    Bout,
    Bye,
    Details,
    Fight,
    Fighter,
    PairingReason,
    Round,
    RoundState,
    StageKey,
    Team,
    TournamentState,
    VirtualPoints,
)
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.document import schema

T = TypeVar("T")
_MOST_POINTS = limits.MAX_POINTS * 10_000


def read_document(data: bytes) -> TournamentState:
    document = decode(data, schema.Document)
    if document.format != schema.FORMAT:
        raise Refusal(
            gettext_noop("The document’s format is “%(found)s”, and this version reads “%(known)s”."),
            found=document.format[:40],
            known=schema.FORMAT,
        )
    tournament = tournament_from(document)
    check_tournament(tournament)
    stated = all(part.state is not UNSET for part in (*(document.rounds or ()), *_later_parts(document)))
    return tournament if stated else _closed_if_over(tournament)


def decode(data: bytes, shape: type[T]) -> T:
    if len(data) > limits.MAX_DOCUMENT_BYTES:
        raise Refusal(
            gettext_noop("The document is larger than %(mb)s MB."), mb=limits.MAX_DOCUMENT_BYTES // 10**6
        )
    try:
        # The standard library settles the encoding and names the line of a syntax error.
        return msgspec.convert(json.loads(data, parse_float=Decimal), shape)
    except RecursionError:
        raise Refusal(gettext_noop("The document is nested too deeply.")) from None
    except (ValueError, ArithmeticError, msgspec.ValidationError) as error:
        raise Refusal(gettext_noop("The document is broken: %(cause)s."), cause=str(error)[:300]) from None


def tournament_from(document: schema.Document) -> TournamentState:
    swiss_parts = list(document.rounds or ())
    teams = [clean_team(_team(part)) for part in document.teams]
    if swiss_parts and not swiss_parts[-1].fights:
        coming = swiss_parts.pop()
        teams = _with_announced(teams, coming, len(swiss_parts) + 1)
    details = asdict(document.details or schema.DetailsPart())
    tournament = TournamentState(
        name=clean_text(document.name),
        rules=rules_from(document.rules or schema.RulesPart()),
        teams=tuple(teams),
        fixed_rounds=document.fixed_rounds,
        places_shared=document.places_shared,
        adjustments=tuple(map(_adjustment, document.adjustments)),
        apart=tuple(Apart(**asdict(part)) for part in document.apart),
        amendments=tuple(map(_amendment, document.amendments)),
        virtual_points=tuple(VirtualPoints(**asdict(part)) for part in document.virtual_points),
        baku_last=document.baku_last,
        retired_id=document.retired_id,
        details=Details(**{name: clean_text(text) for name, text in details.items()}),
    )
    tournament = _with_rounds(tournament, {SWISS: swiss_parts, **_later_stages(document)})
    if tournament.rounds and not tournament.rules.rounds and not tournament.fixed_rounds:
        automatic = automatic_rounds(len(tournament.rounds[0].teams))
        return replace(tournament, fixed_rounds=max(automatic, len(tournament.rounds)))
    return tournament


def _with_rounds(
    tournament: TournamentState, stages: Mapping[StageKey, Sequence[schema.RoundPart]]
) -> TournamentState:
    """Unless they say otherwise, the last round is open and the others are closed."""
    teams = tournament.team
    last_stage = list(stages)[-1]
    for stage, parts in stages.items():
        rounds = []
        for number, part in enumerate(parts, 1):
            is_last = stage == last_stage and number == len(parts)
            round_ = _round(part, is_last, teams)
            rounds.append(round_ if STAGES[stage].gives_one_slot_each else round_._replace(byes=()))
        tournament = tournament.with_stage(stage, tuple(rounds))
    return tournament


def _adjustment(part: schema.AdjustmentPart) -> Adjustment:
    fields = asdict(part)
    fields["reason"] = clean_text(part.reason, limits.MAX_REASON_LENGTH)
    return Adjustment(**fields)


def _amendment(part: schema.AmendmentPart) -> Amendment:
    return Amendment(round=part.round, before=rules_from(part.before), after=rules_from(part.after))


def _later_stages(document: schema.Document) -> dict[StageKey, tuple[schema.RoundPart, ...]]:
    """Each has the top-level key of its own name."""
    found = {stage: getattr(document, stage) for stage in STAGES if stage != SWISS}
    return {stage: parts for stage, parts in found.items() if parts}


def _later_parts(document: schema.Document) -> list[schema.RoundPart]:
    return [part for parts in _later_stages(document).values() for part in parts]


def _given(part: schema.Part) -> dict[str, Any]:
    return {name: value for name, value in asdict(part).items() if value is not UNSET}


def rules_from(part: schema.RulesPart) -> Rules:
    given = _given(part)
    preset = PRESETS[given.get("preset", "kendo")]
    if isinstance(part.points, schema.PointsPart):
        given["points"] = preset.points._replace(**_given(part.points))
    elif part.points is not UNSET:
        if len(part.points) not in (3, 4):
            raise Refusal(gettext_noop("“points” lists a win, a draw, a loss and optionally the bye."))
        given["points"] = Points(*part.points)
    leader = given.pop("tie_break", None)
    if leader is not None:
        others = [key for key in preset.tie_breaks if key != leader]
        given.setdefault("tie_breaks", chain_led_by(leader) if leader in CHAIN else (leader, *others))
    rules = replace(preset, **given)
    check_rules(rules)
    return rules


def _team(part: schema.TeamPart) -> Team:
    fields = asdict(part)
    fields.update(club=part.club or "", absences=())
    team = Team(**fields)
    if not part.absences:
        return team
    return team.with_absences(*(Absence(each.round, each.kind) for each in part.absences))


def _with_announced(teams: list[Team], coming: schema.RoundPart, number: int) -> list[Team]:
    kinds = {bye.team: bye.kind or "pairing" for bye in coming.byes}
    if "pairing" in kinds.values() or len(kinds) < len(coming.byes):
        raise Refusal(
            gettext_noop(
                "Round %(number)s is still to be paired: it takes one zero, half or full bye per absence."
            ),
            number=number,
        )
    refuse_unknown(kinds, {team.id for team in teams})
    return [
        team.with_absences(Absence(number, kinds[team.id])) if team.id in kinds else team for team in teams
    ]


def _round(part: schema.RoundPart, is_last: bool, teams: Mapping[int, Team]) -> Round:
    fights = [_fight(fight, position, teams) for position, fight in enumerate(part.fights, 1)]
    fights.sort(key=lambda fight: fight.table)
    byes = [
        Bye(team=bye.team, kind=bye.kind or "pairing", group=bye.group, late=bye.late) for bye in part.byes
    ]
    usual_state: RoundState = "open" if is_last else "closed"
    return Round(fights=tuple(fights), byes=tuple(byes), state=part.state or usual_state)


def _fight(part: schema.FightPart, position: int, teams: Mapping[int, Team]) -> Fight:
    stated = FightResult.stated(part.result or None, part.forfeit, part.score, part.drawn_games)
    bouts = [_bout(bout, teams.get(part.a), teams.get(part.b)) for bout in part.bouts]
    return Fight(
        a=part.a,
        b=part.b,
        table=part.table or position,
        result=stated.result,
        forfeit=stated.forfeit,
        score=stated.score,
        drawn_games=stated.drawn_games,
        unrated=part.unrated,
        bouts=tuple(bouts),
        reason=_reason(part.note) if part.note else None,
    )


def _reason(part: schema.ReasonPart) -> PairingReason:
    for points in (part.points_a, part.points_b):
        if not (points.is_finite() and abs(points) < _MOST_POINTS and points == round(points, 2)):
            raise Refusal(gettext_noop("Points have two decimals at most."))
    return PairingReason(**asdict(part))


def _bout(part: schema.BoutPart, team_a: Team | None, team_b: Team | None) -> Bout:
    a = _fighter(part.a, part.a_member, team_a)
    b = _fighter(part.b, part.b_member, team_b)
    return Bout(calls=part.calls).with_fighters(a, b)


def _fighter(name: str, member: int | None, team: Team | None) -> Fighter:
    name = clean_text(name)
    if member is None:
        member = member_named(team, name) if team else 0
    return Fighter(name, member)


def _closed_if_over(tournament: TournamentState) -> TournamentState:
    """A document that does not say is taken as finished when nothing is left to play."""
    key = tournament.current
    last = tournament.find_round(key) if key else None
    if key is None or last is None or last.missing or not tournament.swiss_is_over:
        return tournament
    if next_key(rank_teams(tournament)) is not None:
        return tournament
    return tournament.with_round(key, last._replace(state="closed"))
