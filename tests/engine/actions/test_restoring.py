"""Undo, then restore, gives the same tournament, and what cannot stay the same is told."""

from decimal import Decimal

from tests.made_up import (
    A,
    B,
    C,
    D,
    E,
    F,
    closed,
    decided,
    enter,
    new_tournament,
    pairs,
    started,
    swiss,
    with_rounds,
)
from tournaments.engine.actions import attendance, edits, progress
from tournaments.engine.actions.entries import add_teams
from tournaments.engine.actions.restoring import restore_rounds
from tournaments.engine.actions.settings import adjust_points, lift_adjustment
from tournaments.engine.tournament import Bye, Team
from tournaments.engine.wording.history import describe_changes


def told(before, after):
    return " ".join(map(str, describe_changes(before, after)))


def test_a_penalty_goes_back_to_its_own_round():
    tournament = adjust_points(closed(closed(started(8))), A, Decimal(-1), "Late")
    undone = progress.undo_back_to(tournament, swiss(1))
    assert "-1 for A (Late) now counts from round 1." in told(tournament, undone)
    assert restore_rounds(undone, tournament) == tournament


def test_lifting_one_of_two_penalties_that_an_undo_has_made_alike_leaves_the_other():
    tournament = adjust_points(
        closed(adjust_points(started(8), A, Decimal(-1), "Late")), A, Decimal(-1), "Late"
    )
    undone = progress.undo_round(tournament, swiss(2))
    assert len(lift_adjustment(undone, undone.adjustments[0]).adjustments) == 1


def test_a_restore_over_a_round_that_was_played_again_lists_what_came_and_went():
    first = with_rounds(new_tournament(4), "A>B C=D")
    second = with_rounds(new_tournament(4), "A<C B-D")
    history = told(second, restore_rounds(second, first))
    assert "Results taken away (1): Fight 1 (A – C): C won." in history
    assert "Results brought in (2): Fight 1 (A – B): A won, Fight 2 (C – D): draw." in history


def test_an_absence_announced_since_is_kept_if_it_can_be_and_told_if_not():
    tournament = closed(started(4, "club"))
    undone = add_teams(progress.undo_round(tournament, swiss(2)), [Team(0, "E")])
    for team in (A, E):
        undone = attendance.set_absence(undone, team, 2, "half")
    restored = restore_rounds(undone, tournament)
    assert restored.rounds[1].byes == (Bye(E, "half"),)
    assert "Round 2: the absence of A no longer counts" in told(undone, restored)
    assert restore_rounds(restored, undone).absences() == undone.absences()


def test_a_restored_draft_honours_an_absence_announced_since():
    tournament = started(4, "club", drafts=True)
    undone = attendance.set_absence(progress.undo_round(tournament, swiss(1)), A, 1, "half")
    assert restore_rounds(undone, tournament).rounds[0].bye_of(A) == Bye(A, "half")


def test_dropping_the_edits_of_a_draft_brings_back_an_absence_that_they_overrode():
    draft = attendance.set_absence(started(5, "club", drafts=True), E, 1, "half")
    edited = edits.swap_teams(draft, swiss(1), E, A)
    assert progress.pair_draft_again(edited, swiss(1)) == draft
    assert edits.swap_teams(edited, swiss(1), E, A).rounds[0].byes == (Bye(E, "half"),)
    published = progress.publish_round(edited, swiss(1))
    assert published.absences() == {}
    assert "the absence of E no longer counts" in told(edited, published)


def test_a_latecomers_half_point_outlasts_pairing_the_round_again():
    tournament = add_teams(started(4, "club"), [Team(0, "E")], "half")
    undone = progress.undo_round(tournament, swiss(1))
    assert "Round 1 will be paired without E" in told(tournament, undone)
    assert progress.pair_round(undone, swiss(1)).rounds[0].byes == (Bye(E, "half"),)


def test_whoever_was_only_left_over_is_paired_when_the_round_is_paired_again():
    tournament = attendance.set_absence(with_rounds(new_tournament(6), "A-B C-D E-F"), F, 1, "zero")
    again = progress.pair_round(progress.undo_round(tournament, swiss(1)), swiss(1))
    assert (pairs(again), again.rounds[0].bye_holder) == ([(A, B), (C, D)], E)


def test_a_correction_made_since_outlasts_a_restore():
    tournament = closed(decided(with_rounds(new_tournament(4), "A-B C-D")))
    corrected = enter(progress.undo_round(tournament, swiss(2)), A, B, "b")
    assert restore_rounds(corrected, tournament).rounds[0].fights[0].result == "b"
