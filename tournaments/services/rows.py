"""Write the difference between two states of a tournament. Only the write path calls this, under its lock."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

import msgspec

from tournaments import models
from tournaments.engine.stages import stage_of
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Fight, PairingReason, Round, RoundKey, Team, TournamentState
from tournaments.formats.document.writer import document_of

_NO_ROUND = Round(())


def header_of(state: TournamentState) -> Any:
    return msgspec.to_builtins(document_of(replace(state, name="", teams=(), rounds=(), later_stages={})))


def store_difference(tournament: models.Tournament, before: TournamentState, after: TournamentState) -> None:
    tournament.name = after.name
    tournament.document_header = header_of(after)
    for key, _ in before.all_rounds():
        if after.find_round(key) is None:
            _delete_fights(models.Fight.objects.filter(round__in=_round_row(tournament, key)))
            _round_row(tournament, key).delete()
    if before.teams is not after.teams:
        _store_teams(tournament, before, after)
    pks = _TeamKeys(tournament)
    for key, round_ in after.all_rounds():
        old = before.find_round(key)
        if round_ != old:
            _store_round(tournament, key, old, round_, pks)
    if before.teams is not after.teams:
        gone = before.team.keys() - after.team.keys()
        tournament.teams.filter(number__in=gone).delete()


class _TeamKeys(dict[int, int]):
    """Primary keys by team id, fetched when first needed: entering a result needs none."""

    def __init__(self, tournament: models.Tournament) -> None:
        self._tournament = tournament

    def __missing__(self, team: int) -> int:
        self.update(self._tournament.teams.values_list("number", "pk"))
        return dict(self)[team]


def _round_row(tournament: models.Tournament, key: RoundKey) -> Any:
    return tournament.rounds.filter(stage=key.stage, number=key.number)


def _delete_fights(fights: Any) -> None:
    fights.only("pk").delete()


def _store_teams(tournament: models.Tournament, before: TournamentState, after: TournamentState) -> None:
    stored = dict(enumerate(before.teams, 1))
    rows = []
    for seed, team in enumerate(after.teams, 1):
        if stored.get(seed) != team:
            columns = team._asdict()
            columns["number"] = columns.pop("id")
            columns["absences"] = [[absence.round, absence.kind] for absence in team.absences]
            rows.append(models.Team(tournament_id=tournament.pk, seed=seed, **columns))
    changing = ["seed", *(name for name in Team._fields if name != "id")]
    models.Team.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["tournament", "number"], update_fields=changing
    )


def _changing_columns(fight: Fight) -> dict[str, Any]:
    score_a, score_b = fight.score or (None, None)
    bouts = [[bout.a, bout.b, bout.calls, bout.a_member, bout.b_member] for bout in fight.bouts]
    return {
        "result": fight.result or "",
        "forfeit": fight.forfeit,
        "score_a": score_a,
        "score_b": score_b,
        "drawn_games": fight.drawn_games,
        "unrated": fight.unrated,
        "bouts": bouts or None,
        "reason": _reason_column(fight.reason) if fight.reason else None,
    }


def _reason_column(reason: PairingReason) -> list[object]:
    points_a, points_b = number_text(reason.points_a), number_text(reason.points_b)
    return [reason.group, points_a, points_b, reason.cause, reason.meetings, reason.others]


def _store_round(
    tournament: models.Tournament, key: RoundKey, old: Round | None, new: Round, pks: _TeamKeys
) -> None:
    if old is None:
        row = tournament.rounds.create(stage=key.stage, number=key.number, state=new.state)
    else:
        row = _round_row(tournament, key).get()
        if old.state != new.state:
            _round_row(tournament, key).update(state=new.state)
    old = old or _NO_ROUND

    added = [] if old.fights is new.fights else _update_fights(row, old, new)
    bye_slots = []
    if old.byes != new.byes:
        if old.byes:
            row.slots.filter(fight=None).delete()
        bye_slots = [
            models.RoundSlot(
                round_id=row.pk, team_id=pks[bye.team], bye=bye.kind, group=bye.group, late=bye.late
            )
            for bye in new.byes
        ]
    fight_slots = _insert_fights(row, added, pks)
    if not stage_of(key).gives_one_slot_each:
        fight_slots = []
    models.RoundSlot.objects.bulk_create([*fight_slots, *bye_slots])


def _update_fights(row: models.Round, old: Round, new: Round) -> list[Fight]:
    """Update those that stay and delete those that go. Gives those that are new."""
    gone = {(fight.a, fight.b, fight.table): fight for fight in old.fights}
    added = []
    for fight in new.fights:
        was = gone.pop((fight.a, fight.b, fight.table), None)
        if was is None:
            added.append(fight)
        elif was != fight:
            row.fights.filter(table=fight.table).update(**_changing_columns(fight))
    if gone:
        _delete_fights(row.fights.filter(table__in=[fight.table for fight in gone.values()]))
    return added


def _insert_fights(row: models.Round, fights: Collection[Fight], pks: _TeamKeys) -> list[models.RoundSlot]:
    """Gives the slots that their teams take, not yet stored."""
    fight_rows = []
    for fight in fights:
        seating = {"round_id": row.pk, "table": fight.table, "a_id": pks[fight.a], "b_id": pks[fight.b]}
        fight_rows.append(models.Fight(**seating, **_changing_columns(fight)))
    slots = []
    for stored in models.Fight.objects.bulk_create(fight_rows):
        for team in (stored.a_id, stored.b_id):
            slots.append(models.RoundSlot(round_id=row.pk, team_id=team, fight_id=stored.pk))
    return slots
