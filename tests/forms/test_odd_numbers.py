import pytest

from tests.made_up import started
from tests.pages import stored, text, values_of


@pytest.mark.parametrize("number", ["sNaN", "NaN", "Infinity"])
def test_what_is_no_number_is_refused_in_a_field_and_passed_over_in_its_hidden_twin(organiser, store, number):
    tournament = store(started(4))
    url, before = f"{tournament.manage_url}settings/", stored(tournament)
    posted = values_of(organiser.get(url).context["form"])
    assert "Enter a number" in text(organiser.post(url, posted | {"win": number}))
    assert organiser.post(url, posted | {"initial-win": number}).status_code == 302
    assert stored(tournament) == before
