from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import pytest
from django.db import IntegrityError, connection, transaction

from tests.made_up import (
    A,
    B,
    C,
    D,
    closed,
    decided,
    enter,
    new_tournament,
    points,
    started,
    swiss,
    values,
    with_rounds,
)
from tournaments import models
from tournaments.engine.actions.attendance import withdraw_team
from tournaments.engine.actions.edits import swap_teams
from tournaments.engine.actions.entries import edit_team, remove_team
from tournaments.engine.actions.progress import (
    close_round,
    pair_draft_again,
    pair_round,
    share_places,
    undo_round,
)
from tournaments.engine.actions.results import correct_result, record_result
from tournaments.engine.results import FightResult, version
from tournaments.engine.wording.messages import Conflict, Refusal, unpack
from tournaments.selectors.rows import load_state
from tournaments.selectors.snapshots import snapshot
from tournaments.services import changes, checkpoints
from tournaments.services.changes import change_tournament

pytestmark = pytest.mark.django_db(transaction=True)


def history(tournament):
    return [str(line) for change in tournament.history.order_by("pk")[1:] for line in unpack(change.lines)]


def at_once(tournament, *actions):
    """Each action in a transaction of its own, after all have read the same state. Gives what each raised."""
    all_have_read = Barrier(len(actions))

    def run(action):
        waited = Event()

        def after_the_others(state):
            if not waited.is_set():
                waited.set()
                all_have_read.wait(20)
            return action(state)

        try:
            change_tournament(models.Tournament.objects.get(pk=tournament.pk), "test", after_the_others)
        except Refusal as refusal:
            return type(refusal)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def test_two_closes_at_once_make_one_new_round(store):
    tournament = store(decided(started(8)))
    outcomes = at_once(tournament, *[lambda state: close_round(state, swiss(1))] * 2)
    assert set(outcomes) == {None, Conflict}
    assert list(tournament.rounds.order_by("number").values_list("state", flat=True)) == ["closed", "open"]


def test_of_two_opposite_results_at_once_the_second_meets_a_conflict(store):
    tournament = store(started(4))
    seen = version(started(4).rounds[0].fights[0])
    actions = [
        lambda state, side=side: record_result(state, swiss(1), (A, B), FightResult(side), seen)
        for side in "ab"
    ]
    outcomes = at_once(tournament, *actions)
    assert set(outcomes) == {None, Conflict}
    assert load_state(tournament).rounds[0].fights[0].result == "ab"[outcomes.index(None)]


def test_results_for_different_fights_at_once_are_all_kept(store):
    tournament = store(started(12))
    assert (
        at_once(tournament, *[lambda state, a=a: enter(state, a, a + 1, "a") for a in range(1, 12, 2)])
        == [None] * 6
    )
    assert load_state(tournament).rounds[0].missing == []


def test_a_pairing_made_from_an_outdated_state_is_not_stored(store):
    tournament, tries = store(decided(started(8))), []

    def close_while_someone_withdraws(state):
        tries.append(state)
        if len(tries) == 1:
            change_tournament(models.Tournament.objects.get(), "other", lambda state: withdraw_team(state, A))
        return close_round(state, swiss(1))

    assert A not in change_tournament(tournament, "test", close_while_someone_withdraws).state.rounds[1].teams


def test_closing_a_round_is_all_or_nothing(store, monkeypatch):
    tournament = store(decided(started(8)))
    monkeypatch.setattr(changes, "describe_changes", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        change_tournament(tournament, "test", closed)
    assert load_state(tournament) == snapshot(models.Tournament.objects.get()).state == decided(started(8))


def test_the_same_result_twice_changes_nothing(store):
    tournament = store(started(4))
    revisions = [
        change_tournament(tournament, "test", lambda state: enter(state, A, B, "a")).revision
        for _ in range(2)
    ]
    assert revisions[0] == revisions[1]
    assert history(tournament) == ["Round 1 · Fight 1 (A – B): from “no result” to “A won”."]


def test_a_result_corrected_twice_after_the_next_round_is_paired(store):
    before = closed(with_rounds(new_tournament(4), "A>B C>D"))
    tournament = store(before)
    for result in ("b", "draw"):
        change_tournament(
            tournament,
            "test",
            lambda state, r=result: correct_result(state, swiss(1), (A, B), FightResult(r)),
        )
    state = load_state(tournament)
    assert points(state) == {A: 1, B: 1, C: 3, D: 0}
    assert values(state, "sonneborn_berger")[A] == 0.5
    assert state.rounds[1] == before.rounds[1]
    assert history(tournament) == [
        "Round 1 · Fight 1 (A – B): from “A won” to “B won”.",
        "Round 1 · Fight 1 (A – B): from “B won” to “draw”.",
    ]


def test_an_undone_round_is_restored_with_its_results_and_later_renames_stay(store):
    before = decided(closed(started(6)))
    tournament = store(before)
    change_tournament(tournament, "test", lambda state: undo_round(state, swiss(2)))
    change_tournament(tournament, "test", lambda state: edit_team(state, A, name="Alpha"))
    checkpoints.restore_checkpoint(tournament, "test", tournament.history.exclude(before="").get().pk)
    assert load_state(tournament) == edit_team(before, A, name="Alpha")


def test_a_removed_team_is_restored_to_its_seed_and_later_rounds_stand(store):
    tournament = store(new_tournament(5))
    change_tournament(tournament, "test", lambda state: remove_team(state, B))
    rounds = change_tournament(tournament, "test", lambda state: pair_round(state, swiss(1))).state.rounds
    checkpoints.restore_checkpoint(tournament, "test", tournament.history.exclude(before="").get().pk)
    assert (load_state(tournament).teams, load_state(tournament).rounds) == (new_tournament(5).teams, rounds)


@pytest.mark.parametrize(
    ("before", "action"),
    [
        (
            swap_teams(started(4, drafts=True), swiss(1), A, C),
            lambda state: pair_draft_again(state, swiss(1)),
        ),
        (with_rounds(new_tournament(2, rounds=1), "A=B"), share_places),
    ],
)
def test_hand_edits_and_a_waived_play_off_can_be_restored(store, before, action):
    tournament = store(before)
    change_tournament(tournament, "test", action)
    checkpoints.restore_checkpoint(tournament, "test", tournament.history.exclude(before="").get().pk)
    assert load_state(tournament) == before


def test_a_revision_is_not_used_again_after_the_database_is_put_back(store):
    tournament = store(started(4))
    old = tournament.revision
    with transaction.atomic():
        lost = change_tournament(
            models.Tournament.objects.get(), "test", lambda state: enter(state, A, B, "a")
        ).revision
        transaction.set_rollback(True)
    assert change_tournament(tournament, "test", lambda state: enter(state, A, B, "b")).revision > lost > old


@pytest.mark.parametrize(
    "breach",
    [
        lambda fight: models.RoundSlot.objects.create(round=fight.round, team=fight.a, bye="zero"),
        lambda fight: models.Fight.objects.filter(pk=fight.pk).update(b=fight.a),
        lambda fight: models.Fight.objects.update(table=1),
        lambda fight: models.Fight.objects.update(result="draw", forfeit=True),
        lambda fight: models.Fight.objects.update(result="a", score_a=1),
        lambda fight: models.Team.objects.update(name="Same"),
        lambda fight: fight.round.tournament.rounds.create(stage="rounds", number=2, state="open"),
    ],
)
def test_the_database_backs_the_services_up(store, breach):
    store(started(4))
    with pytest.raises(IntegrityError):
        breach(models.Fight.objects.first())
