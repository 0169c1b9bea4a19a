"""Time the pairer: `python -m benchmarks.pairing`. It needs the `bench` extra, for swisspair."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median
from time import process_time

import swisspair

from tests.engine.pairing.general.made_up import CLUB, KENDO, POINTS, Scenario
from tournaments.engine.pairing.field import Field, Pairing
from tournaments.engine.pairing.general import pair_field
from tournaments.engine.rules import automatic_rounds

TOURNAMENTS_AT_SIZE = {64: 20, 256: 10, 1000: 4, 4000: 2}
APART = replace(CLUB, clubs_apart=True)
ONE_HUGE_CLUB = ("huge", "huge", "huge", "small", "")

HARD_SCENARIOS = {
    "sides": Scenario(1000, 10, CLUB),
    "sides, 70% draws": Scenario(1000, 15, CLUB, draws=0.7),
    "sides, side a always wins": Scenario(1000, 10, CLUB, draws=0, a_always_wins=True),
    "the same, neighbours": Scenario(1000, 14, replace(KENDO, sides=True), draws=0.02, a_always_wins=True),
    "round robin": Scenario(10, 9),
    "nearly a round robin": Scenario(40, 39),
    "nearly a round robin, sides": Scenario(51, 50, CLUB),
    "50 rounds": Scenario(1000, 50),
    "50 rounds, sides": Scenario(1000, 50, CLUB, draws=0.3),
    "odd points and penalties": Scenario(1000, 12, replace(CLUB, points=POINTS[3]), penalised=0.2),
    "one huge club kept apart": Scenario(64, 10, APART, clubs=ONE_HUGE_CLUB),
    "one huge club kept apart, large": Scenario(1000, 10, APART, clubs=ONE_HUGE_CLUB),
}
LARGEST_SCENARIOS = {
    "kendo": Scenario(10_000, 14, KENDO),
    "club": Scenario(10_000, 14, CLUB, draws=0.3),
    "club, 50 rounds": Scenario(10_000, 50, CLUB, draws=0.3),
}


def milliseconds(work: Callable[[], object]) -> float:
    """The best of three, in processor time."""
    times = []
    for _ in range(3):
        start = process_time()
        work()
        times.append(process_time() - start)
    return 1000 * min(times)


def swisspair_players(field: Field) -> list[swisspair.Player]:
    return [
        swisspair.Player(str(team.id), int(team.points), rank, not team.byes, set(map(str, team.opponents)))
        for rank, team in enumerate(field.entrants, 1)
    ]


def compare_with_swisspair() -> None:
    print(f"{'Median round, kendo':<32}{'teams':>8}{'ours ms':>12}{'swisspair ms':>14}{'ratio':>8}")
    for teams, tournaments in TOURNAMENTS_AT_SIZE.items():
        ours, theirs = [], []
        for seed in range(tournaments):
            for field, _ in Scenario(teams, automatic_rounds(teams)).play(seed):
                ours.append(milliseconds(partial(pair_field, field)))
                theirs.append(milliseconds(partial(swisspair.create_matches, swisspair_players(field))))
        our, their = median(ours), median(theirs)
        print(f"{'':<32}{teams:>8}{our:>12.2f}{their:>14.2f}{their / our:>8.1f}")


def round_times(scenario: Scenario) -> list[float]:
    times = []

    def timed(field: Field) -> Pairing:
        start = process_time()
        pairing = pair_field(field)
        times.append(1000 * (process_time() - start))
        return pairing

    list(scenario.play(pair=timed))
    return times


def time_scenarios(title: str, scenarios: dict[str, Scenario]) -> None:
    print(f"\n{title:<32}{'teams':>8}{'rounds':>8}{'median ms':>12}{'slowest ms':>12}")
    for name, scenario in scenarios.items():
        times = round_times(scenario)
        print(f"{name:<32}{scenario.teams:>8}{scenario.rounds:>8}{median(times):>12.1f}{max(times):>12.1f}")


if __name__ == "__main__":
    compare_with_swisspair()
    time_scenarios("Hard tournaments", HARD_SCENARIOS)
    time_scenarios("The largest field", LARGEST_SCENARIOS)
