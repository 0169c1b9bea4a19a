"""Big screens."""

from tests.pages import text
from tournaments.engine.demo import demo_tournament


def test_the_scoreboard_shows_the_fight_that_is_on_and_the_next(client, store):
    state = demo_tournament()
    on, following = (state.team[state.rounds[2].fights[table].a].name for table in (3, 5))
    page = text(client.get(f"{store(state).get_absolute_url()}scoreboard/?area=2"))
    assert f"Red {on}" in page
    assert f"Next {following}" in page
