import pytest

from tests.made_up import new_tournament, started
from tournaments.engine.actions.entries import add_teams, edit_team
from tournaments.engine.actions.merging import apply_merge, plan_merge
from tournaments.engine.lookalikes import lookalikes_among
from tournaments.engine.tournament import Team


def listed(*entries):
    return [Team(line, *entry) for line, entry in enumerate(entries, 1)]


def entered(*entries):
    return add_teams(new_tournament(0), listed(*entries))


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        (("José García", "Cork"), ("Jose Garcia", "Cork"), True),
        (("Ben", "Leeds"), ("Ben", ""), True),
        (("Ben", ""), ("Ben", "Leeds"), True),
        (("Ben", "Köln"), ("Ben", "Koln"), True),
        (("Ruiz, Ana", ""), ("Ana Ruiz", ""), True),
        (("Seán O’Neill", ""), ("Sean O'Neill", ""), True),
        (("山田 太郎", ""), ("山田太郎", ""), True),
        (("Ben", "Leeds"), ("Ben", "York"), False),
        (("Team 1 1", ""), ("Team 11", ""), False),
    ],
)
def test_who_looks_alike(one, other, alike):
    assert bool(list(lookalikes_among(listed(one, other)))) == alike
    assert bool(list(lookalikes_among(listed(other), listed(one)))) == alike


def test_one_namesake_among_newcomers_is_asked_about():
    tournament = entered(("Ana",), ("Ben",))
    merge = plan_merge(tournament, listed(("Ben", "Leeds"), ("Cy", "York")), {})
    assert [(pair.other.name, answer) for pair, answer in merge.lookalikes] == [("Ben", None)]


def test_the_same_list_without_its_clubs_changes_nothing():
    tournament = entered(("Ana", "Cork"), ("Ben", "York"))
    assert apply_merge(tournament, plan_merge(tournament, listed(("Ana",), ("Ben",)), {})) is tournament


def test_two_rows_that_are_one_person_pool_what_they_know():
    tournament, rows = new_tournament(0), listed(("Ben", "", 1500), ("Ben", "Leeds"))
    merged = apply_merge(tournament, plan_merge(tournament, rows, {"2_line_1": True}))
    assert [team[1:4] for team in merged.teams] == [("Ben", "Leeds", 1500)]


@pytest.mark.parametrize("tournament", [new_tournament(4), started(4)], ids=["before play", "during play"])
def test_updates_give_what_editing_each_entry_gives(tournament):
    rows = listed(("C", "", 1500), ("D", "", 1800))
    one_by_one = edit_team(edit_team(tournament, 3, rating=1500), 4, rating=1800)
    assert apply_merge(tournament, plan_merge(tournament, rows, {})) == one_by_one


def test_members_listed_later_set_the_team_size():
    tournament = entered(("North",), ("South",))
    rows = listed(("North", "", None, ("a", "b", "c")), ("South", "", None, ("d", "e", "f")))
    assert apply_merge(tournament, plan_merge(tournament, rows, {})).rules.team_size == 3


def test_members_keep_their_ids_and_a_substitute_gets_a_new_one():
    tournament = entered(("North", "", None, ("Ana", "Ben", "Cy")))
    rows = listed(("North", "", None, ("Cy", "Dee", "Ana")))
    merged = apply_merge(tournament, plan_merge(tournament, rows, {}, overwrite=True))
    assert merged.teams[0].member == {3: "Cy", 4: "Dee", 1: "Ana"}
