"""A round's list of pairings."""

from tests.made_up import closed, new_tournament, started, with_rounds
from tests.pages import text


def test_pairings_mark_and_explain_floats_rematches_and_byes(client, store):
    state = closed(with_rounds(new_tournament(3, rounds=4), "A>B C", "A>C B", "B>C A"))
    page = text(client.get(f"{store(state).get_absolute_url()}pairings/"))
    assert "Float Rematch A floated down: nobody else is on 9 points. A rematch" in page
    assert "C Bye Group B An odd number were present. The bye is worth 3 points." in page


def test_an_organiser_can_open_a_fight_of_a_draft(organiser, store):
    manage = store(started(2, drafts=True)).manage_url
    assert (
        f'<a href="{manage}rounds/1/fights/1-2/">More</a>'
        in organiser.get(f"{manage}rounds/1/").content.decode()
    )
