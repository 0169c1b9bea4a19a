"""A half-played event to look at."""

from random import Random

from tournaments.engine.actions.entries import add_teams
from tournaments.engine.actions.lookup import find_fight, find_round
from tournaments.engine.actions.progress import close_round, pair_round
from tournaments.engine.actions.sheets import make_call
from tournaments.engine.rules import Rules
from tournaments.engine.scoring.bouts import SIDES, TARGETS, TIME, sheet_of
from tournaments.engine.tournament import Event, RoundKey, Team

_CITIES = ("Kyoto", "Valencia", "Lyon", "Köln", "Osaka", "Cork", "Tampere")
_FIGHTERS = (
    "Aiko",
    "Bruno",
    "Chloé",
    "Daichi",
    "Elena",
    "Finn",
    "Greta",
    "Haru",
    "Inés",
    "Jonas",
    "Kenji",
    "Léa",
    "Mika",
)


def demo_event() -> Event:
    """Thirteen teams of three, in the middle of round 3 of 5."""
    dice = Random(7)
    clubs = [(city, squad) for squad in "AB" for city in _CITIES][:13]
    teams = [
        Team(0, f"{city} {squad}", f"{city} Kendo Club", members=tuple(dice.sample(_FIGHTERS, 4)))
        for city, squad in clubs
    ]
    event = add_teams(
        Event("Demo Spring Cup", Rules(rounds=5, team_size=3, areas=2, clubs_apart=True)), teams
    )
    event = pair_round(event, RoundKey("rounds", 1))
    for number in (1, 2, 3):
        key = RoundKey("rounds", number)
        for fight in find_round(event, key).fights[: 3 if number == 3 else None]:
            event = _fought(event, key, (fight.a, fight.b), dice)
        if number < 3:
            event = close_round(event, key)
    return event


def _fought(event: Event, key: RoundKey, pair: tuple[int, int], dice: Random) -> Event:
    while (
        position := sheet_of(event, key.stage, find_fight(find_round(event, key), *pair)).running
    ) is not None:
        call = TIME if dice.random() < 0.3 else f"{dice.choice(SIDES)}:{dice.choice(TARGETS[:3])}"
        event = make_call(event, key, pair, position, call, None)
    return event
