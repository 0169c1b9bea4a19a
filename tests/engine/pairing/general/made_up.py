"""Made-up tournaments, round by round, for the tests and the benchmark of the pairer."""

from dataclasses import dataclass, replace
from decimal import Decimal
from random import Random

from tournaments.engine.pairing.field import Entrant, Field
from tournaments.engine.pairing.general import pair_field
from tournaments.engine.rules import PRESETS, Points, Rules

KENDO, CLUB = PRESETS["kendo"], PRESETS["club"]
POINTS = [
    Points(*map(Decimal, values.split()))
    for values in ("3 1 0", "1 0.5 0", "2 1 0 1", "3.17 1.03 0.25 2", "5 3 0 0", "1 1 1")
]


@dataclass(frozen=True)
class Scenario:
    teams: int
    rounds: int
    rules: Rules = KENDO
    draws: float = 0.1
    favourite_wins: float = 0.65  # of the fights not drawn
    a_always_wins: bool = False
    absent: float = 0
    penalised: float = 0
    clubs: tuple[str, ...] = ("",)  # each team draws one
    apart: tuple[tuple[int, ...], ...] = ()

    def play(self, seed=0, pair=pair_field):
        """Yield each round's field and pairing."""
        random = Random(seed)
        teams = {
            id_: Entrant(id_, Decimal(0), club=random.choice(self.clubs)) for id_ in range(1, self.teams + 1)
        }
        for number in range(1, self.rounds + 1):
            for team in teams.values():
                if random.random() < self.penalised:
                    teams[team.id] = team._replace(points=team.points - Decimal(random.randint(1, 300)) / 100)
            present = [team for team in _ranked(teams) if random.random() >= self.absent]
            if len(present) < 2:
                continue
            field = Field(present, self.rules, number, self.rounds, self.apart)
            pairing = pair(field)
            yield field, pairing
            self._score(teams, pairing, random)

    def _score(self, teams, pairing, random):
        points = self.rules.points
        for a, b in pairing.pairs:
            if random.random() < self.draws:
                gains = points.draw, points.draw
            elif self.a_always_wins or (a < b) == (random.random() < self.favourite_wins):
                gains = points.win, points.loss
            else:
                gains = points.loss, points.win
            for team, opponent, side, gain in zip((teams[a], teams[b]), (b, a), "ab", gains, strict=True):
                teams[team.id] = team._replace(
                    points=team.points + gain, opponents=(*team.opponents, opponent), sides=team.sides + side
                )
        if pairing.bye is not None:
            holder = teams[pairing.bye]
            teams[holder.id] = holder._replace(
                points=holder.points + points.for_bye("pairing"), byes=holder.byes + 1
            )


def _ranked(teams):
    def standing(team):
        return -team.points, -sum(teams[opponent].points for opponent in team.opponents)

    return sorted(teams.values(), key=standing)


def level(teams, rules, round_=1, **more):
    return Field([Entrant(id_, Decimal(0)) for id_ in range(1, teams + 1)], rules, round_, 9, **more)


def random_scenario(seed, smallest, largest, most_rounds):
    random = Random(seed)
    teams = random.randint(smallest, largest)
    rules = Rules(
        points=random.choice(POINTS),
        pairing=random.choice(["neighbours", "halves"]),
        sides=random.random() < 0.6,
        avoid_repeats=random.random() < 0.9,
        clubs_apart=random.random() < 0.25,
    )
    return Scenario(
        teams,
        random.randint(1, min(teams + 3, most_rounds)),
        rules,
        draws=random.choice([0, 0.1, 0.6]),
        a_always_wins=random.random() < 0.2,
        absent=random.choice([0, 0, 0.15]),
        penalised=random.choice([0, 0, 0.1]),
        clubs=random.choice([("x", "x", ""), ("x", "y", "z", "")]),
        apart=tuple(tuple(random.sample(range(1, teams + 1), 2)) for _ in range(random.choice([0, 0, 0, 4]))),
    )


def tangled_field(seed, size):
    """A field that no tournament would lead to: a few large groups, lopsided musts, and knots of rematches."""
    random = Random(seed)
    scores = random.sample(range(12), random.randint(1, 6))
    points = sorted(random.choices(scores, [random.choice([1, 3, 20]) for _ in scores], k=size), reverse=True)
    leanings = {score: [random.choice([0, 1, 1, 8]), random.choice([0, 1, 1, 8]), 1] for score in scores}
    met = [[] for _ in points]
    for team in random.choices(range(size), k=random.choice([1, size // 4, size])):
        reach = random.choice([2, 6, size])
        for other in range(max(0, team - reach), min(size, team + reach)):
            if other != team and random.random() < 0.7 and (reach < size or points[other] in scores[:2]):
                met[team].append(other)
                met[other].append(team)
    entrants = [
        Entrant(
            team,
            Decimal(score),
            tuple(met[team]),
            byes=random.randint(0, 1),
            sides=random.choices(["aa", "bb", "ab"], leanings[score])[0],
        )
        for team, score in enumerate(points)
    ]
    rules = replace(random.choice([KENDO, CLUB]), sides=random.random() < 0.7)
    return Field(entrants, rules, round=9, planned_rounds=random.choice([9, 10]))
