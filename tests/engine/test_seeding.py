from tournaments.engine.rules import PRESETS
from tournaments.engine.seeding import seeded
from tournaments.engine.tournament import Team


def test_seeding_puts_rated_before_unrated_and_keeps_the_order_of_equals():
    teams = [
        Team(1, "u1"),
        Team(2, "z", rating=1500),
        Team(3, "u2"),
        Team(4, "a", rating=1500),
        Team(5, "x", rating=1900),
    ]
    assert [team.id for team in seeded(teams, PRESETS["club"])] == [5, 2, 4, 1, 3]


def test_fide_seeding_goes_by_rating_then_title_then_name():
    teams = [
        Team(1, "Zed", rating=2400),
        Team(2, "Ábel", rating=2400),
        Team(3, "Max", rating=2400, title="IM"),
    ]
    assert [team.id for team in seeded(teams, PRESETS["fide"])] == [3, 2, 1]
