from tests.formats.roster.samples import roster_of
from tournaments.formats.roster import (
    Mends,
    Repeat,
    grid_from_text,
    guess_layout,
    review_roster,
)


def test_repeats_are_reported_by_line_and_namesakes_of_other_clubs_are_kept():
    roster = roster_of("Name,Club\nAna,Kenyu\n\nAna,Aoi\n ANA ,kenyu")
    assert [(team.id, team.club) for team in roster.teams] == [(2, "Kenyu"), (4, "Aoi")]
    assert roster.repeats == (Repeat(5, "ANA", 2),)


def test_a_member_listed_twice_is_a_repeat():
    assert roster_of("Team,Name\nNorth,Ana\nNorth,Ana").repeats == (Repeat(3, "Ana", 2),)


def test_members_stay_with_their_team_when_its_first_row_is_left_out():
    grid = grid_from_text("Team,Club,Player\nNorth,Aoi,Ana\nSouth,Kenyu,Ben\n,,Cy")
    roster = review_roster(grid, guess_layout(grid), Mends(left_out=frozenset([3])))
    assert [(team.name, team.club, team.members) for team in roster.teams] == [
        ("North", "Aoi", ("Ana",)),
        ("South", "Kenyu", ("Cy",)),
    ]
