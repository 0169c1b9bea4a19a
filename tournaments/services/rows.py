"""Write the difference between two states of an event. Only the write path calls this, under its lock."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Any

import msgspec

from tournaments import models
from tournaments.engine.stages import stage_of
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Fight, Round, RoundKey, Team, TournamentState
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
        if round_ != (old := before.find_round(key)):
            _store_round(tournament, key, old, round_, pks)
    if before.teams is not after.teams and (gone := before.team.keys() - after.team.keys()):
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
    columns = Team._fields[1:]
    stored = dict(enumerate(before.teams, 1))
    rows = [
        models.Team(
            tournament_id=tournament.pk,
            number=team.id,
            seed=seed,
            **dict(zip(columns, team[1:], strict=True)),
        )
        for seed, team in enumerate(after.teams, 1)
        if stored.get(seed) != team
    ]
    models.Team.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["tournament", "number"], update_fields=["seed", *columns]
    )


def _outcome(fight: Fight) -> dict[str, Any]:
    score_a, score_b = fight.score or (None, None)
    reason = fight.reason
    return {
        "result": fight.result or "",
        "forfeit": fight.forfeit,
        "score_a": score_a,
        "score_b": score_b,
        "drawn_games": fight.drawn_games,
        "unrated": fight.unrated,
        "bouts": fight.bouts or None,
        "reason": reason
        and [reason.group, number_text(reason.points_a), number_text(reason.points_b), *reason[3:]],
    }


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

    added = []
    if old.fights is not new.fights:
        stored = {fight[:3]: fight for fight in old.fights}
        for fight in new.fights:
            was = stored.pop(fight[:3], None)
            if was is None:
                added.append(fight)
            elif was != fight:
                row.fights.filter(table=fight.table).update(**_outcome(fight))
        if stored:
            _delete_fights(row.fights.filter(table__in=[fight.table for fight in stored.values()]))
    byes = []
    if old.byes != new.byes:
        if old.byes:
            row.slots.filter(fight=None).delete()
        byes = [
            models.RoundSlot(round_id=row.pk, team_id=pks[team], bye=kind, group=group, late=late)
            for team, kind, group, late in new.byes
        ]
    sides = _insert_fights(row, added, pks)
    models.RoundSlot.objects.bulk_create([*(sides if stage_of(key).gives_one_slot_each else ()), *byes])


def _insert_fights(
    row: models.Round, fights: Collection[Fight], pks: _TeamKeys
) -> Iterable[models.RoundSlot]:
    rows = models.Fight.objects.bulk_create(
        models.Fight(
            round_id=row.pk, table=fight.table, a_id=pks[fight.a], b_id=pks[fight.b], **_outcome(fight)
        )
        for fight in fights
    )
    return (
        models.RoundSlot(round_id=row.pk, team_id=team, fight_id=fight.pk)
        for fight in rows
        for team in (fight.a_id, fight.b_id)
    )
