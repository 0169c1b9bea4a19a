"""Made-up tournaments for tests and benchmarks."""

import re
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from random import Random

from tournaments.engine.actions.progress import close_round, pair_round
from tournaments.engine.actions.results import record_result
from tournaments.engine.actions.sheets import set_lineups
from tournaments.engine.members import member_named
from tournaments.engine.pairing.reasons import with_reasons
from tournaments.engine.results import FightResult
from tournaments.engine.rules import PRESETS
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import Bye, Fight, Fighter, Round, RoundKey, Team, TournamentState

CASES = Path(__file__).parent / "cases"
A, B, C, D, E, F, G, H = range(1, 9)


def swiss(number):
    return RoundKey("rounds", number)


def score(a, b):
    return Decimal(str(a)), Decimal(str(b))


def new_tournament(teams, preset="kendo", **rules):
    """Up to 26 teams are called A, B, C; more are numbered."""
    names = [chr(64 + n) if teams <= 26 else f"Team {n}" for n in range(1, teams + 1)]
    entered = tuple(Team(number, name) for number, name in enumerate(names, 1))
    return TournamentState("Spring Cup", replace(PRESETS[preset], **rules), entered)


def started(teams, preset="kendo", **rules):
    return pair_round(new_tournament(teams, preset, **rules), swiss(1))


def with_rounds(tournament, *rounds):
    """Rounds as in "A>B C=D E-F G": A beat B, C drew with D, E and F are playing, G has the bye."""
    built = []
    for text in rounds:
        fights, byes = [], []
        for place in text.split():
            if match := re.fullmatch(r"(\w)([>=<-])(\w)", place):
                result = {">": "a", "<": "b", "=": "draw", "-": None}[match[2]]
                fights.append(Fight(ord(match[1]) - 64, ord(match[3]) - 64, len(fights) + 1, result))
            else:
                byes.append(Bye(ord(place) - 64))
        built.append(Round(tuple(fights), tuple(byes)))
    built[-1] = built[-1]._replace(state="open")
    return with_reasons(
        replace(tournament, rounds=tuple(built), fixed_rounds=max(len(built), tournament.planned_rounds))
    )


def enter(tournament, a, b, result, key=None, **more):
    return record_result(tournament, key or tournament.current, (a, b), FightResult(result, **more))


def lined_up(tournament, names):
    """The running round's first fight, with these two names for each bout."""
    fight = tournament.find_round(tournament.current).fights[0]
    teams = tournament.team[fight.a], tournament.team[fight.b]
    fighters = [
        tuple(Fighter(name, member_named(team, name)) for team, name in zip(teams, pair, strict=True))
        for pair in names
    ]
    return set_lineups(tournament, tournament.current, (fight.a, fight.b), fighters)


def decided(tournament, choose=lambda fight: "a"):
    """Every missing result of the running round filled in."""
    key = tournament.current
    round_ = tournament.find_round(key)
    fights = tuple(fight if fight.result else fight._replace(result=choose(fight)) for fight in round_.fights)
    return tournament.with_round(key, round_._replace(fights=fights))


def closed(tournament, choose=lambda fight: "a"):
    return close_round(decided(tournament, choose), tournament.current)


def played(teams, count, preset="kendo", luck=0, **rules):
    """That many rounds with random results; the last is still open."""
    dice = Random(luck)

    def choose(fight):
        return dice.choices(["a", "b", "draw"], [5, 4, 2])[0]

    tournament = started(teams, preset, **{"rounds": count + 1, **rules})
    for _ in range(count - 1):
        tournament = closed(tournament, choose)
    return decided(tournament, choose)


def pairs(tournament, key=None):
    return [(fight.a, fight.b) for fight in tournament.find_round(key or tournament.current).fights]


def ranks(tournament):
    return {row.record.team.id: row.rank for row in rank_teams(tournament).rows}


def points(tournament):
    return rank_teams(tournament).records.points


def values(tournament, key):
    return {row.record.team.id: row.workings[key].value for row in rank_teams(tournament).rows}
