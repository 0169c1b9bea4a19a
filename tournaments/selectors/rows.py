"""Read a whole tournament in four queries."""

import json
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast

from tournaments import models
from tournaments.engine.stages import STAGES
from tournaments.engine.tournament import (
    Absence,
    Bout,
    Bye,
    Fight,
    PairingReason,
    Round,
    Team,
    TournamentState,
)
from tournaments.formats.document import schema
from tournaments.formats.document.reader import tournament_from

_EMPTY_LIST = "[]"
_PLAIN_TEAM_COLUMNS = (
    "name",
    "club",
    "rating",
    "withdrawn",
    "checked_in",
    "table",
    "title",
    "fide_id",
    "federation",
    "sex",
    "born",
    "retired_member_id",
)


def load_state(tournament: models.Tournament) -> TournamentState:
    """Only sound while the revision stays the same; `snapshot` sees to that."""
    teams = _teams(tournament)
    team_ids = {pk: team.id for pk, team in teams.items()}
    round_rows: Any = tournament.rounds.order_by("number").values_list("pk", "stage", "state", named=True)
    round_pks = [row.pk for row in round_rows]
    fights = _fights(round_pks, team_ids)
    byes = _byes(round_pks, team_ids)

    rounds = defaultdict(list)
    for row in round_rows:
        rounds[row.stage].append(
            Round(fights=tuple(fights[row.pk]), byes=tuple(byes[row.pk]), state=row.state)
        )
    header = msgspec.convert(tournament.document_header, schema.Document)
    state = tournament_from(header)
    for stage in STAGES:
        state = state.with_stage(stage, tuple(rounds[stage]))
    return replace(state, name=tournament.name, teams=tuple(teams.values()))


def _as_text(*columns: str) -> dict[str, Cast]:
    """Most JSON and decimal values repeat or are empty, so they are fetched as text and parsed sparingly."""
    return {f"{column}_text": Cast(column, TextField()) for column in columns}


def _teams(tournament: models.Tournament) -> dict[int, Team]:
    """By primary key, in seed order."""
    texts = _as_text("members", "member_ids", "absences")
    rows: Any = tournament.teams.order_by("seed").values("pk", "number", *_PLAIN_TEAM_COLUMNS, **texts)
    teams = {}
    for row in rows:
        pk, number = row.pop("pk"), row.pop("number")
        members = _items(row.pop("members_text"))
        member_ids = _items(row.pop("member_ids_text"))
        absences = [Absence(round=at, kind=kind) for at, kind in _items(row.pop("absences_text"))]
        teams[pk] = Team(id=number, members=members, member_ids=member_ids, absences=tuple(absences), **row)
    return teams


def _items(text: str) -> tuple[Any, ...]:
    return () if text == _EMPTY_LIST else tuple(json.loads(text))


def _fights(round_pks: list[int], team_ids: dict[int, int]) -> dict[int, list[Fight]]:
    texts = _as_text("score_a", "score_b", "bouts", "reason")
    columns = ("round", "a", "b", "table", "result", "forfeit", "drawn_games", "unrated", *texts)
    stored = models.Fight.objects.filter(round__in=round_pks).order_by("round", "table")
    rows: Any = stored.annotate(**texts).values_list(*columns, named=True)
    fights = defaultdict(list)
    for row in rows:
        fight = Fight(
            a=team_ids[row.a],
            b=team_ids[row.b],
            table=row.table,
            result=row.result or None,
            forfeit=row.forfeit,
            score=_score(row.score_a_text, row.score_b_text) if row.score_a_text else None,
            drawn_games=row.drawn_games,
            unrated=row.unrated,
            bouts=_bouts(row.bouts_text) if row.bouts_text else (),
            reason=_reason(row.reason_text) if row.reason_text else None,
        )
        fights[row.round].append(fight)
    return fights


@lru_cache(maxsize=4096)
def _score(a: str, b: str) -> tuple[Decimal, Decimal]:
    return Decimal(a), Decimal(b)


def _bouts(text: str) -> tuple[Bout, ...]:
    """The arrays of this and of `_reason` are those that `services.rows` writes."""
    bouts = []
    for a, b, calls, a_member, b_member in json.loads(text):
        bouts.append(Bout(a=a, b=b, calls=tuple(calls), a_member=a_member, b_member=b_member))
    return tuple(bouts)


@lru_cache(maxsize=4096)
def _reason(text: str) -> PairingReason:
    group, points_a, points_b, cause, meetings, others = json.loads(text)
    return PairingReason(
        group=group,
        points_a=Decimal(points_a),
        points_b=Decimal(points_b),
        cause=cause,
        meetings=meetings,
        others=others,
    )


def _byes(round_pks: list[int], team_ids: dict[int, int]) -> dict[int, list[Bye]]:
    stored = models.RoundSlot.objects.filter(round__in=round_pks, fight=None).order_by("pk")
    rows: Any = stored.values_list("round", "team", "bye", "group", "late", named=True)
    byes = defaultdict(list)
    for row in rows:
        byes[row.round].append(Bye(team=team_ids[row.team], kind=row.bye, group=row.group, late=row.late))
    return byes
