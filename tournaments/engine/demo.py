"""A half-played tournament to look at."""

from random import Random

from tournaments.engine.actions.entries import add_teams
from tournaments.engine.actions.lookup import find_fight, find_round
from tournaments.engine.actions.progress import close_round, pair_round
from tournaments.engine.actions.sheets import make_call
from tournaments.engine.rules import Rules
from tournaments.engine.scoring.bouts import SIDES, TARGETS, TIME
from tournaments.engine.scoring.lineups import sheet_of
from tournaments.engine.tournament import RoundKey, Team, TournamentState, swiss_round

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


def demo_tournament() -> TournamentState:
    """Thirteen teams of three, in the middle of round 3 of 5."""
    dice = Random(7)
    clubs = [(city, squad) for squad in "AB" for city in _CITIES][:13]
    teams = [
        Team(0, f"{city} {squad}", f"{city} Kendo Club", members=tuple(dice.sample(_FIGHTERS, 4)))
        for city, squad in clubs
    ]
    tournament = add_teams(
        TournamentState("Demo Spring Cup", Rules(rounds=5, team_size=3, areas=2, clubs_apart=True)), teams
    )
    tournament = pair_round(tournament, swiss_round(1))
    for number in (1, 2, 3):
        key = swiss_round(number)
        for fight in find_round(tournament, key).fights[: 3 if number == 3 else None]:
            tournament = _fought(tournament, key, (fight.a, fight.b), dice)
        if number < 3:
            tournament = close_round(tournament, key)
    return tournament


def _fought(
    tournament: TournamentState, key: RoundKey, pair: tuple[int, int], dice: Random
) -> TournamentState:
    while (
        position := sheet_of(tournament, key.stage, find_fight(find_round(tournament, key), *pair)).running
    ) is not None:
        call = TIME if dice.random() < 0.3 else f"{dice.choice(SIDES)}:{dice.choice(TARGETS[:3])}"
        tournament = make_call(tournament, key, pair, position, call, None)
    return tournament
