"""Read a whole event in four queries."""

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
from tournaments.formats.document.reader import tournament_from
from tournaments.formats.document.schema import Document


def _text(column: str) -> Cast:
    """Most of these values repeat, so they are fetched as text and each is parsed once."""
    return Cast(column, TextField())


@lru_cache(maxsize=4096)
def _note(text: str) -> PairingReason:
    group, points_a, points_b, *rest = json.loads(text)
    return PairingReason(group, Decimal(points_a), Decimal(points_b), *rest)


@lru_cache(maxsize=4096)
def _score(a: str, b: str) -> tuple[Decimal, Decimal]:
    return Decimal(a), Decimal(b)


def load_state(tournament: models.Tournament) -> TournamentState:
    """Only sound while the revision stays the same; `snapshot` sees to that."""
    teams: dict[int, Team] = {}
    team_rows: Any = tournament.teams.order_by("seed").values_list(
        "pk", "number", "name", "club", "rating", _text("members"), "withdrawn", "checked_in", "table",
        _text("absences"), "title", "fide_id", "federation", "sex", "born", _text("member_ids"),
        "retired_member_id",
    )  # fmt: skip
    for pk, *row in team_rows:
        row[4] = () if row[4] == "[]" else tuple(json.loads(row[4]))
        row[8] = () if row[8] == "[]" else tuple(Absence(*each) for each in json.loads(row[8]))
        row[14] = () if row[14] == "[]" else tuple(json.loads(row[14]))
        teams[pk] = Team(*row)
    ids = {pk: team.id for pk, team in teams.items()}

    round_rows: Any = list(tournament.rounds.order_by("number").values_list("pk", "stage", "state"))
    round_pks = [pk for pk, _, _ in round_rows]
    fights, byes = _fights(round_pks, ids), _byes(round_pks, ids)
    state = tournament_from(msgspec.convert(tournament.document_header, Document))
    for stage in STAGES:
        rounds = [
            Round(tuple(fights[pk]), tuple(byes[pk]), round_state)
            for pk, of, round_state in round_rows
            if of == stage
        ]
        state = state.with_stage(stage, tuple(rounds))
    return replace(state, name=tournament.name, teams=tuple(teams.values()))


def _fights(round_pks: list[int], ids: dict[int, int]) -> dict[int, list[Fight]]:
    rows: Any = models.Fight.objects.filter(round__in=round_pks).order_by("round", "table").values_list(
        "round", "a", "b", "table", "result", "forfeit", _text("score_a"), _text("score_b"), "drawn_games",
        "unrated", _text("bouts"), _text("reason"),
    )  # fmt: skip
    fights = defaultdict(list)
    for round_, a, b, table, result, forfeit, score_a, score_b, drawn, unrated, bouts, note in rows:
        score = None if score_a is None else _score(score_a, score_b)
        sheet = msgspec.json.decode(bouts, type=tuple[Bout, ...]) if bouts else ()
        fights[round_].append(
            Fight(
                ids[a],
                ids[b],
                table,
                result or None,
                forfeit,
                score,
                drawn,
                unrated,
                sheet,
                note and _note(note),
            )
        )
    return fights


def _byes(round_pks: list[int], ids: dict[int, int]) -> dict[int, list[Bye]]:
    rows: Any = models.RoundSlot.objects.filter(round__in=round_pks, fight=None).order_by("pk")
    byes = defaultdict(list)
    for round_, team, *bye in rows.values_list("round", "team", "bye", "group", "late"):
        byes[round_].append(Bye(ids[team], *bye))
    return byes
