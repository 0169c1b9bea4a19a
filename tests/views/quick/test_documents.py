import json
from dataclasses import replace

import pytest

from tests.pages import hidden_fields, text
from tests.views.quick.steps import START, carried, opened, press
from tournaments.engine.actions.progress import pair_round
from tournaments.engine.rules import PRESETS
from tournaments.engine.tournament import RoundKey, Team, TournamentState
from tournaments.formats.document import write_document


def test_its_own_download_opens(client):
    second = press(client, client.post("/quick/", START), "next", result_1="a", result_2="draw")
    assert carried(opened(client, press(client, second, "download").content)) == carried(second)


def test_a_draft_in_an_opened_file_becomes_a_round_to_play(client):
    state = TournamentState("Cup", replace(PRESETS["club"], drafts=True), (Team(1, "Ana"), Team(2, "Ben")))
    page = opened(client, write_document(pair_round(state, RoundKey("rounds", 1))))
    assert carried(press(client, page, "", result_1="a")).rounds[0].fights[0].result == "a"


@pytest.mark.parametrize(
    ("content", "cause"), [(b"Ana\nBen", "not a file that “Download” made"), (b'{"teams": [', "is broken")]
)
def test_another_file_is_refused_and_the_typed_names_stay(client, content, cause):
    page = opened(client, content)
    assert cause in text(page)
    assert page.context["form"]["names"].value() == START["names"]


def test_a_tournament_that_cannot_be_read_is_handed_back(client):
    posted = {"document": json.dumps({"format": "swissapp/9", "teams": []}), "result-1": "a"}
    page = client.post("/quick/", posted)
    assert hidden_fields(page).items() >= posted.items()
    assert press(client, page, "download").text == posted["document"]
