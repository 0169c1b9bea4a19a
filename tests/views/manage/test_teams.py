from tests.made_up import (
    new_tournament,
)
from tests.pages import stored, text


def test_teams_are_added_renamed_reordered_and_removed(organiser, store):
    tournament = store(new_tournament(3))
    url = f"{tournament.manage_url}teams/"
    organiser.post(url, {"names": "Dora 1900"})
    organiser.post(f"{url}1/", {"form": "details", "details-name": "Ann", "details-members": "X\n\nY"})
    organiser.post(f"{url}order/", {"order": "3:1"})
    organiser.post(f"{url}2/", {"form": "remove"})
    assert [(team.name, team.members) for team in stored(tournament).teams] == [
        ("C", ()),
        ("Dora", ()),
        ("Ann", ("X", "Y")),
    ]
    assert (
        "“dora” is entered twice"
        in text(organiser.post(f"{url}3/", {"form": "details", "details-name": "dora"})).lower()
    )
