"""Members keep their bouts through changes of name, and any call on a sheet can be put right."""

import json

import pytest

from tests.made_up import A, B, closed, enter, lined_up, new_tournament, score, swiss, with_rounds
from tournaments.engine.actions import progress
from tournaments.engine.actions.entries import edit_team
from tournaments.engine.actions.restoring import restore_rounds
from tournaments.engine.actions.sheets import correct_call, make_call
from tournaments.engine.members import with_members
from tournaments.engine.rules import Rules
from tournaments.engine.scoring.bouts import bout_state
from tournaments.engine.scoring.individuals import individual_ranking
from tournaments.engine.scoring.lineups import default_lineup
from tournaments.engine.tournament import VACANT, Bout, Team
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.document import read_document, write_document


def two_teams(members, size=2, **rules):
    tournament = with_rounds(new_tournament(2, team_size=size, **{"rounds": 3, **rules}), "A-B")
    return edit_team(edit_team(tournament, A, members=members), B, members=("Bo", "Bea")[:size])


def called(tournament, *bouts):
    """Each bout's calls, as in "a:men time"."""
    for position, calls in enumerate(bouts):
        for call in calls.split():
            tournament = make_call(tournament, tournament.current, (A, B), position, call, None)
    return tournament


def won(tournament):
    return called(tournament, "a:men time", "time")


def records(tournament):
    return [(each.name, each.bouts, each.won) for each in individual_ranking(tournament) if each.team == A]


def calls(tournament):
    return [" ".join(bout.calls) for bout in tournament.find_round(tournament.current).fights[0].bouts]


@pytest.mark.parametrize(
    ("names", "ids"),
    [
        ("Cy Ana Ben", [3, 1, 2]),
        ("Ana Benn Cy", [1, 2, 3]),
        ("Anna Benn Sy", [1, 2, 3]),
        ("Ana Cy Zoe", [1, 3, 4]),
        ("Zoe Ana Ben Cy", [4, 1, 2, 3]),
        ("Ana - Cy", [1, 3]),
    ],
)
def test_a_name_keeps_its_id_when_it_moves_or_is_changed_on_its_line(names, ids):
    team = Team(1, "North", members=("Ana", "Ben", "Cy"))
    assert list(with_members(team, names.split()).member) == ids


def test_no_newcomer_inherits_the_id_of_a_former_member():
    team = with_members(Team(1, "North", members=("Ana", "Ben")), ["Ana"])
    assert with_members(team, ["Ana", "Zoe"]).member == {1: "Ana", 3: "Zoe"}


def test_correcting_a_spelling_leaves_one_fighter():
    tournament = edit_team(closed(won(two_teams(("Sato", "Abe")))), A, members=("Satō", "Abe"))
    assert records(won(tournament)) == [("Satō", 2, 2), ("Abe", 2, 0)]


def test_a_substitute_does_not_inherit_the_bouts():
    tournament = edit_team(
        closed(won(two_teams(("Sato", "Abe")))), A, corrections=False, members=("Ito", "Abe")
    )
    tournament = won(tournament)
    assert records(tournament) == [("Sato", 1, 1), ("Ito", 1, 1), ("Abe", 2, 0)]
    assert read_document(write_document(tournament)) == tournament


def test_namesakes_in_one_team_are_two_fighters():
    tournament = won(two_teams(("Sato", "Sato")))
    assert records(tournament) == [("Sato", 1, 1), ("Sato", 1, 0)]
    assert read_document(write_document(tournament)) == tournament


def test_a_document_needs_no_ids_until_a_list_has_changed():
    text = write_document(
        won(with_rounds(edit_team(new_tournament(2, team_size=2), A, members=("Sato",)), "A-B"))
    )
    document = json.loads(text)
    assert document["teams"][0] == {"id": 1, "name": "A", "members": ["Sato"]}
    assert document["rounds"][0]["fights"][0]["bouts"][0] == {"a": "Sato", "calls": ["a:men", "time"]}


def test_an_entry_that_fights_for_itself_keeps_its_bouts_when_renamed():
    tournament = closed(called(two_teams((), size=1), "a:men time"))
    assert records(called(edit_team(tournament, A, name="Aiko"), "a:do a:do")) == [("Aiko", 2, 2)]


def test_a_restored_sheet_has_the_names_as_they_are_now():
    tournament = won(closed(won(two_teams(("Sato", "Abe")))))
    renamed = edit_team(progress.undo_round(tournament, swiss(2)), A, members=("Satō", "Abe"))
    assert restore_rounds(renamed, tournament).rounds[1].fights[0].bouts[0].a == "Satō"


def test_a_member_added_later_takes_the_position_that_was_empty():
    tournament = closed(lined_up(two_teams(("Sato",)), [("Sato", "Bo"), (VACANT, "Bea")]))
    assert [each.name for each in default_lineup(tournament, tournament.team[A])] == ["Sato", VACANT]
    tournament = edit_team(tournament, A, members=("Sato", "Abe"))
    assert [each.name for each in default_lineup(tournament, tournament.team[A])] == ["Sato", "Abe"]


def test_an_empty_position_on_the_list_stays_where_it_is():
    tournament = two_teams((VACANT, "Sato"))
    assert [each.name for each in default_lineup(tournament, tournament.team[A])] == [VACANT, "Sato"]


def test_one_a_side_the_ranking_follows_a_corrected_result():
    tournament = enter(called(two_teams((), size=1), "a:men time"), A, B, "b", score=score(0, 1))
    assert [(each.name, each.won, each.made) for each in individual_ranking(tournament)] == [
        ("Bo", 1, 1),
        ("A", 0, 0),
    ]


def test_a_point_stands_when_its_scorer_cannot_go_on():
    assert bout_state(Bout(calls=("b:men", "a:fusensho")), Rules()).score == (2, 1)


def corrected(tournament, position, index, call):
    return correct_call(tournament, tournament.current, (A, B), position, index, call, None)


def test_a_call_is_corrected_without_undoing_those_after_it():
    tournament = corrected(called(two_teams(()), "a:men time", "b:do a:kote time"), 0, 0, "b:men")
    assert calls(tournament) == ["b:men time", "b:do a:kote time"]
    assert tournament.rounds[0].fights[0].result == "b"


def test_a_correction_that_wins_the_bout_outright_drops_its_time_and_no_point():
    tournament = called(two_teams(()), "a:men b:men time", "a:do b:do a:do")
    assert calls(corrected(tournament, 0, 1, "a:men"))[0] == "a:men a:men"
    with pytest.raises(Refusal, match="over before its later calls"):
        corrected(tournament, 1, 1, "a:do")


def test_a_daihyosen_outlasts_putting_an_earlier_bout_right():
    tournament = called(closed(two_teams((), rounds=1, top_cut=2)), "time", "time", "b:men")
    reopened = corrected(tournament, 0, 0, None)
    assert reopened.cut[0].fights[0].result is None
    assert read_document(write_document(reopened)) == reopened
    assert called(reopened, "time") == tournament
