"""Engine events for tests and benchmarks."""

import re
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from random import Random

from tournaments.engine.actions.progress import close_round, pair_round
from tournaments.engine.actions.results import record_result
from tournaments.engine.actions.sheets import set_lineups
from tournaments.engine.members import member_named
from tournaments.engine.pairing.reasons import with_notes
from tournaments.engine.results import Verdict
from tournaments.engine.rules import PRESETS
from tournaments.engine.standings.table import standings
from tournaments.engine.tournament import Bye, Event, Fight, Fighter, Round, RoundKey, Team

CASES = Path(__file__).parent / "cases"
A, B, C, D, E, F, G, H = range(1, 9)


def swiss(number):
    return RoundKey("rounds", number)


def score(a, b):
    return Decimal(str(a)), Decimal(str(b))


def new_event(teams, preset="kendo", **rules):
    """Up to 26 teams are called A, B, C; more are numbered."""
    names = [chr(64 + n) if teams <= 26 else f"Team {n}" for n in range(1, teams + 1)]
    entered = tuple(Team(number, name) for number, name in enumerate(names, 1))
    return Event("Spring Cup", replace(PRESETS[preset], **rules), entered)


def started(teams, preset="kendo", **rules):
    return pair_round(new_event(teams, preset, **rules), swiss(1))


def with_rounds(event, *rounds):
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
    return with_notes(replace(event, rounds=tuple(built), fixed_rounds=max(len(built), event.planned_rounds)))


def enter(event, a, b, result, key=None, **more):
    return record_result(event, key or event.current, (a, b), Verdict(result, **more))


def lined_up(event, names):
    """The running round's first fight, with these two names for each bout."""
    fight = event.find_round(event.current).fights[0]
    teams = event.team[fight.a], event.team[fight.b]
    fighters = [
        tuple(Fighter(name, member_named(team, name)) for team, name in zip(teams, pair, strict=True))
        for pair in names
    ]
    return set_lineups(event, event.current, (fight.a, fight.b), fighters)


def decided(event, choose=lambda fight: "a"):
    """Every missing result of the running round filled in."""
    key = event.current
    round_ = event.find_round(key)
    fights = tuple(fight if fight.result else fight._replace(result=choose(fight)) for fight in round_.fights)
    return event.with_round(key, round_._replace(fights=fights))


def closed(event, choose=lambda fight: "a"):
    return close_round(decided(event, choose), event.current)


def played(teams, count, preset="kendo", luck=0, **rules):
    """That many rounds with random results; the last is still open."""
    dice = Random(luck)

    def choose(fight):
        return dice.choices(["a", "b", "draw"], [5, 4, 2])[0]

    event = started(teams, preset, **{"rounds": count + 1, **rules})
    for _ in range(count - 1):
        event = closed(event, choose)
    return decided(event, choose)


def pairs(event, key=None):
    return [(fight.a, fight.b) for fight in event.find_round(key or event.current).fights]


def ranks(event):
    return {row.record.team.id: row.rank for row in standings(event).rows}


def points(event):
    return standings(event).ledger.points


def values(event, key):
    return {row.record.team.id: row.workings[key].value for row in standings(event).rows}
