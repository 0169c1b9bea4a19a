"""Read a whole tournament in four queries."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from django.db.models import QuerySet, TextField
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
Value = TypeVar("Value", Team, Fight)
Columns = dict[str, Iterable[Any]]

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


def _columns(stored: QuerySet[Any], *names: str, **texts: Cast) -> Columns:
    """Each column's values. Working a column at a time is much quicker than naming the values of each row."""
    names = (*names, *texts)
    rows = stored.annotate(**texts).values_list(*names)
    columns = list(zip(*rows, strict=True)) or [()] * len(names)
    return dict(zip(names, columns, strict=True))


def _assembled(kind: type[Value], fields: Columns) -> Iterator[Value]:
    """Takes a column for each field of that kind of value, by the field's name."""
    in_order = [fields[name] for name in kind._fields]
    return map(kind, *in_order)


def _teams(tournament: models.Tournament) -> dict[int, Team]:
    """By primary key, in seed order."""
    texts = _as_text("members", "member_ids", "absences")
    column = _columns(tournament.teams.order_by("seed"), "pk", "number", *_PLAIN_TEAM_COLUMNS, **texts)
    converted: Columns = {
        "id": column["number"],
        "members": map(_items, column["members_text"]),
        "member_ids": map(_items, column["member_ids_text"]),
        "absences": map(_absences, column["absences_text"]),
    }
    teams = _assembled(Team, column | converted)
    return dict(zip(column["pk"], teams, strict=True))


def _absences(text: str) -> tuple[Absence, ...]:
    return tuple([Absence(round=number, kind=kind) for number, kind in _items(text)])


def _items(text: str) -> tuple[Any, ...]:
    return () if text == _EMPTY_LIST else tuple(json.loads(text))


def _fights(round_pks: list[int], team_ids: dict[int, int]) -> dict[int, list[Fight]]:
    texts = _as_text("score_a", "score_b", "bouts", "reason")
    stored = models.Fight.objects.filter(round__in=round_pks).order_by("round", "table")
    column = _columns(
        stored, "round", "a", "b", "table", "result", "forfeit", "drawn_games", "unrated", **texts
    )
    converted: Columns = {
        "a": [team_ids[pk] for pk in column["a"]],
        "b": [team_ids[pk] for pk in column["b"]],
        "result": [result or None for result in column["result"]],
        "score": map(_score, column["score_a_text"], column["score_b_text"]),
        "bouts": [_bouts(text) if text else () for text in column["bouts_text"]],
        "reason": [_reason(text) if text else None for text in column["reason_text"]],
    }
    fights = defaultdict(list)
    for round_pk, fight in zip(column["round"], _assembled(Fight, column | converted), strict=True):
        fights[round_pk].append(fight)
    return fights


@lru_cache(maxsize=4096)
def _score(a: str | None, b: str | None) -> tuple[Decimal, Decimal] | None:
    if a is None or b is None:
        return None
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
