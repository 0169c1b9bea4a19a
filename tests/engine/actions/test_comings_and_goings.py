"""Late entries, withdrawals, byes and undone rounds, as they come up during play."""

from dataclasses import replace
from decimal import Decimal

import pytest

from tests.made_up import (
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    closed,
    enter,
    new_tournament,
    pairs,
    played,
    points,
    started,
    swiss,
    with_rounds,
)
from tournaments.engine.actions import attendance, edits, entries, progress, restoring, settings
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import Bye, Team
from tournaments.engine.wording.messages import Refusal


def byes(tournament, number=None):
    return {bye.team: bye.kind for bye in tournament.rounds[number - 1 if number else -1].byes}


def figures(tournament):
    return [
        (row.rank, row.record.team.id, row.record.points, row.workings) for row in rank_teams(tournament).rows
    ]


def test_moving_the_bye_leaves_one_bye_and_two_fights():
    tournament = edits.swap_teams(started(5), swiss(1), E, D)
    assert (pairs(tournament), byes(tournament)) == ([(A, B), (C, E)], {D: "pairing"})
    assert [fight.reason.cause for fight in tournament.rounds[0].fights] == ["level", "manual"]


@pytest.mark.parametrize(("missed", "worth"), [("zero", 0), ("half", 1), ("full", 3)])
def test_a_late_entry_gets_the_chosen_points_and_is_paired_next_round(missed, worth):
    tournament = entries.add_teams(with_rounds(new_tournament(6), "A>B C>D E>F"), [Team(0, "G")], missed)
    row = next(row for row in rank_teams(tournament).rows if row.record.team.id == G)
    assert (row.record.points, row.record.tally) == (worth, (0, 0, 0, 0))
    tournament = closed(tournament)
    assert (len(pairs(tournament)), list(byes(tournament).values())) == (3, ["pairing"])
    assert G in tournament.rounds[1].teams


def test_a_newcomer_takes_on_the_bye_holder_without_disturbing_other_fights():
    before = enter(started(5), A, B, "a")
    tournament = edits.add_fight(entries.add_teams(before, [Team(0, "F")], "half"), swiss(1), E, F)
    assert tournament.rounds[0].fights[:2] == before.rounds[0].fights
    assert (pairs(tournament)[2], byes(tournament), points(tournament)[E], points(tournament)[F]) == (
        (E, F),
        {},
        0,
        0,
    )


def test_one_leaves_and_one_arrives_in_a_half_reported_round():
    tournament = entries.add_teams(attendance.withdraw_team(enter(started(6), A, B, "a"), D), [Team(0, "G")])
    tournament = enter(tournament, E, F, "draw")
    with pytest.raises(Refusal, match=r"missing: Fight 2 \(C – D\)"):
        progress.close_round(tournament, swiss(1))
    tournament = closed(edits.swap_teams(tournament, swiss(1), D, G))
    assert [fight[:4] for fight in tournament.rounds[0].fights] == [
        (A, B, 1, "a"),
        (C, G, 2, "a"),
        (E, F, 3, "draw"),
    ]
    assert sorted(tournament.rounds[1].teams) == [A, B, C, E, F, G]


@pytest.mark.parametrize("staying", [0, 1])
def test_no_round_is_made_for_fewer_than_two(staying):
    tournament = with_rounds(new_tournament(4), "A>B C>D")
    for team in (A, B, C, D)[staying:]:
        tournament = attendance.withdraw_team(tournament, team)
    with pytest.raises(Refusal, match=f"Round 2 needs at least two who are present, and has {staying}"):
        progress.close_round(tournament, swiss(1))
    shortened = settings.change_rules(tournament, replace(tournament.rules, rounds=1, critical_places=0))
    assert progress.close_round(shortened, swiss(1)).rounds[-1].state == "closed"


def test_a_round_missed_while_withdrawn_gives_nothing_unless_granted():
    tournament = closed(attendance.withdraw_team(with_rounds(new_tournament(6), "A>B C>D F>E"), E))
    tournament = attendance.reinstate_team(tournament, E)
    assert points(tournament)[E] == 0
    assert points(attendance.set_absence(tournament, E, 2, "half"))[E] == 1
    assert E in closed(tournament).rounds[2].teams


def test_withdrawing_the_runner_up_at_the_end_changes_no_figure():
    final = closed(played(8, 3, rounds=3, critical_places=0))
    runner_up = rank_teams(final).rows[1].record.team.id
    after = attendance.withdraw_team(final, runner_up)
    assert figures(after) == figures(final)
    assert rank_teams(after).rows[1].record.team.withdrawn


def test_undoing_round_1_leaves_no_trace():
    tournament = progress.undo_round(enter(enter(started(5), A, B, "a"), C, D, "draw"), swiss(1))
    assert tournament == new_tournament(5)
    assert byes(progress.pair_round(tournament, swiss(1))) == {E: "pairing"}


def test_an_announced_absence_becomes_a_bye_and_outlasts_an_undo():
    tournament = closed(attendance.set_absence(started(6), A, 2, "half"))
    assert byes(tournament)[A] == "half"
    assert byes(closed(progress.undo_round(tournament, swiss(2))))[A] == "half"


def test_those_not_checked_in_are_left_out_until_they_check_in():
    tournament = new_tournament(4)
    assert progress.not_checked_in(tournament) == []
    for team in (A, B, C):
        tournament = attendance.check_in(tournament, team, True)
    tournament = progress.pair_round(attendance.leave_out_absent(tournament), swiss(1))
    assert D not in tournament.rounds[0].teams
    assert D in closed(attendance.check_in(tournament, D, True)).rounds[1].teams


def test_a_draft_follows_withdrawals_until_it_is_edited_by_hand():
    draft = started(6, drafts=True)
    assert pairs(attendance.withdraw_team(draft, B)) == [(A, C), (D, E)]
    edited = attendance.withdraw_team(edits.swap_teams(draft, swiss(1), A, F), B)
    with pytest.raises(Refusal, match="Withdrawn, but still in the round: B"):
        progress.publish_round(edited, swiss(1))


def test_a_fight_with_a_result_cannot_be_edited_away():
    with pytest.raises(Refusal, match=r"Fight 1 \(A – B\) has a result"):
        edits.swap_teams(enter(started(4), A, B, "a"), swiss(1), B, C)


def test_swapping_opponents_flips_their_sides():
    assert pairs(edits.swap_teams(started(4), swiss(1), A, B)) == [(B, A), (C, D)]


def test_a_whole_round_entered_by_hand_must_hold_everyone():
    assert edits.enter_round(started(5), swiss(1), [(E, A), (D, B)], [C]).rounds[0].byes == (
        Bye(C, "pairing", "A"),
    )
    with pytest.raises(Refusal, match="Missing from the round: C"):
        edits.enter_round(started(5), swiss(1), [(E, A), (D, B)], [])


def test_club_mates_and_named_pairs_are_kept_apart():
    tournament = new_tournament(4, clubs_apart=True)
    tournament = entries.edit_team(entries.edit_team(tournament, A, club="Cork"), B, club="cork")
    assert pairs(progress.pair_round(settings.keep_apart(tournament, A, C), swiss(1))) == [(A, D), (B, C)]


def test_a_pinned_team_keeps_its_table():
    tournament = progress.pair_round(entries.edit_team(new_tournament(6), F, table=1), swiss(1))
    assert [fight[:3] for fight in tournament.rounds[0].fights] == [(E, F, 1), (A, B, 2), (C, D, 3)]


def test_the_automatic_number_of_rounds_is_fixed_by_round_1():
    assert entries.add_teams(started(8), [Team(0, "I")]).planned_rounds == 3


def test_rounds_can_be_added_after_the_end_but_not_taken_below_those_played():
    final = closed(played(4, 2, "club", rounds=2))
    with pytest.raises(Refusal, match="already 2 rounds"):
        settings.change_rules(final, replace(final.rules, rounds=1))
    longer = settings.change_rules(final, replace(final.rules, rounds=3))
    assert len(progress.pair_round(longer, swiss(3)).rounds) == 3


def test_only_a_change_of_points_or_tie_breaks_after_round_1_is_an_amendment():
    two_for_a_win = replace(
        new_tournament(4).rules, points=new_tournament(4).rules.points._replace(win=Decimal(2))
    )
    assert settings.change_rules(new_tournament(4), two_for_a_win).amendments == ()
    assert settings.change_rules(started(4), replace(started(4).rules, areas=2)).amendments == ()
    assert [each.round for each in settings.change_rules(started(4), two_for_a_win).amendments] == [1]


def test_a_team_that_has_been_paired_is_withdrawn_and_not_removed():
    with pytest.raises(Refusal, match="Withdraw them instead"):
        entries.remove_team(started(4), A)


def test_a_removed_teams_id_is_never_given_again():
    tournament = entries.add_teams(entries.remove_team(new_tournament(4), D), [Team(0, "New")])
    assert list(tournament.team) == [A, B, C, E]


def test_the_same_random_seed_gives_the_same_pairing_and_another_seed_another():
    first, again, other = (pairs(started(20, "cards", seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_withdrawn_team_is_never_given_the_bye():
    tournament = attendance.withdraw_team(started(5), B)
    assert (pairs(swapped := edits.swap_teams(tournament, swiss(1), B, E)), byes(swapped)) == (
        [(A, E), (C, D)],
        {},
    )
    with pytest.raises(Refusal, match="B has withdrawn"):
        edits.enter_round(tournament, swiss(1), [(A, E), (C, D)], [B])


def test_undoing_a_round_brings_a_latecomer_into_it():
    tournament = entries.add_teams(started(5), [Team(0, "F")])
    assert byes(progress.pair_round(progress.undo_round(tournament, swiss(1)), swiss(1))) == {}


def test_a_whole_round_entered_unchanged_changes_nothing():
    tournament = enter(
        progress.pair_round(entries.edit_team(new_tournament(5), A, table=7), swiss(1)), A, B, "a"
    )
    assert edits.enter_round(tournament, swiss(1), pairs(tournament), [E]) == tournament


def test_lifting_one_penalty_leaves_another_with_the_same_reason():
    tournament = settings.adjust_points(
        settings.adjust_points(started(4), A, Decimal(-1), "Late"), A, Decimal(-2), "Late"
    )
    assert points(settings.lift_adjustment(tournament, tournament.adjustments[0]))[A] == -2


def test_restoring_a_round_keeps_what_a_latecomer_was_given_since():
    earlier = closed(started(4))
    tournament = entries.add_teams(progress.undo_round(earlier, swiss(2)), [Team(0, "E")], "full")
    restored = restoring.restore_rounds(tournament, earlier)
    assert (pairs(restored), points(restored)[E]) == (pairs(earlier), 3)


def test_a_removed_team_that_was_entered_again_is_not_restored_twice():
    tournament = entries.add_teams(entries.remove_team(new_tournament(4), D), [Team(0, "D")])
    assert restoring.restore_teams(tournament, new_tournament(4)) == tournament


def test_a_fide_draft_that_needed_the_general_rules_outlasts_a_rename():
    tournament = with_rounds(new_tournament(2, "fide", rounds=2, drafts=True), "A>B")
    draft = progress.close_round(tournament, swiss(1), general_rules=True)
    assert entries.edit_team(draft, A, name="Ana").rounds == draft.rounds


def test_restoring_a_round_keeps_a_correction_made_since():
    earlier = closed(started(4))
    restored = restoring.restore_rounds(enter(progress.undo_round(earlier, swiss(2)), A, B, "b"), earlier)
    assert (pairs(restored), points(restored)[B]) == (pairs(earlier), 3)


def test_a_removed_team_comes_back_with_its_bye_and_its_wishes():
    earlier = settings.keep_apart(started(5), A, E)
    assert restoring.restore_teams(entries.remove_team(earlier, E), earlier) == replace(earlier, retired_id=E)


def test_an_absence_outlasts_a_withdrawal_during_the_draft_but_gives_a_withdrawn_team_nothing():
    withdrawn = attendance.withdraw_team(
        progress.pair_round(attendance.set_absence(new_tournament(5, drafts=True), E, 1, "half"), swiss(1)), E
    )
    assert byes(attendance.reinstate_team(withdrawn, E)) == {E: "half"}
    assert byes(progress.publish_round(withdrawn, swiss(1))) == {}


def test_a_newcomer_can_take_the_place_of_someone_who_left_with_a_forfeit():
    tournament = entries.add_teams(attendance.withdraw_team(started(4), B, forfeit=True), [Team(0, "E")])
    assert edits.swap_teams(tournament, swiss(1), B, E).rounds[0].fights[0][:4] == (A, E, 1, None)


def test_a_card_match_is_not_won_without_its_games():
    tournament = started(2, "cards")
    with pytest.raises(Refusal, match="Enter the games"):
        enter(tournament, *pairs(tournament)[0], "a")
