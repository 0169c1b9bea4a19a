"""Personal links and scorers' links."""

from django.test import Client

from tests.made_up import (
    A,
    B,
    C,
    D,
    new_tournament,
    points,
    started,
)
from tests.pages import HTMX, hidden_fields, stored, text
from tournaments.engine.actions import entries
from tournaments.engine.tournament import Team
from tournaments.services import links
from tournaments.services.changes import change_tournament


def test_a_latecomer_gets_a_personal_link_of_their_own(organiser, store):
    tournament = store(new_tournament(3))
    links.create_personal_links(tournament, "owner")
    change_tournament(tournament, "owner", lambda state: entries.remove_team(state, C))
    change_tournament(
        tournament, "owner", lambda state: entries.add_teams(state, [Team(0, "D"), Team(0, "E")])
    )
    assert "Make a link for everyone" in text(organiser.get(f"{tournament.manage_url}share/"))
    organiser.post(f"{tournament.manage_url}share/", {"do": "personal", "team": D})
    assert sorted(tournament.links.filter(revoked=False).values_list("team", flat=True)) == [A, B, C, D]


def test_namesakes_have_different_cards(organiser, store):
    tournament = store(entries.add_teams(new_tournament(0), [Team(0, "Lee", "Cork"), Team(0, "Lee", "Köln")]))
    links.create_personal_links(tournament, "owner")
    cards = organiser.get(f"{tournament.manage_url}share/personal/").context["cards"]
    assert [card["label"] for card in cards] == ["Lee (Cork)", "Lee (Köln)"]


def test_a_valid_link_works_whatever_others_at_that_address_have_tried(store, client):
    link = links.create_link(store(started(4)), "owner", "scorer", "")
    assert [client.get("/link/guess/").status_code for _ in range(31)][-1] == 429
    assert client.get(link.get_absolute_url()).status_code == 302


def test_two_personal_links_on_one_phone_stay_two_people(store):
    tournament, phone = store(started(4)), Client()
    links.create_personal_links(tournament, "owner")
    first, second = (
        phone.get(tournament.links.get(team=team).get_absolute_url())["Location"] for team in (A, C)
    )
    assert [phone.get(tab).context["team"].id for tab in (first, second)] == [A, C]
    phone.post(first, {"result": "a", "fight": "1/1-2/1"}, headers=HTMX)
    assert list(tournament.reports.values_list("team", flat=True)) == [A]
    assert phone.get(f"{tournament.manage_url}report/?team={B}").status_code == 403


def test_a_second_scorer_link_on_one_tablet_leaves_the_first_working(store):
    tournament, tablet = store(started(4, areas=2)), Client()
    for area in (1, 2):
        tablet.get(links.create_link(tournament, "owner", "scorer", f"Court {area}", area).get_absolute_url())
    url = f"{tournament.manage_url}rounds/1/fights/1-2/"
    tablet.post(url, hidden_fields(tablet.get(url)) | {"result": "a"})
    assert points(stored(tournament))[A] == 3
    assert tournament.history.latest("pk").actor == "Court 1 (scorer)"
