from tests.pages import hidden_fields, stored
from tests.views.quick.steps import START, press
from tournaments.models import Tournament


def test_it_can_be_kept_after_signing_in(client, owner):
    posted = hidden_fields(client.post("/quick/", START)) | {"do": "keep", "result-1": "b"}
    assert client.post("/quick/", posted)["Location"] == "/account/sign-in/?next=/quick/%3Fkeep"
    client.force_login(owner)
    client.post("/quick/", posted)
    assert stored(Tournament.objects.get(owner=owner)).rounds[0].fights[0].result == "b"


def test_keeping_twice_gives_one_tournament_until_the_tournament_changes(organiser):
    first = organiser.post("/quick/", START)
    kept = press(organiser, first, "keep", result_1="b")
    after_going_back = press(organiser, first, "", result_1="b")
    assert press(organiser, after_going_back, "keep")["Location"] == kept["Location"]
    assert Tournament.objects.count() == 1
    assert press(organiser, after_going_back, "keep", result_2="a")["Location"] != kept["Location"]
