"""The figures of the manual's worked examples, from the engine, written as the pages write them."""

import json
from dataclasses import replace
from pathlib import Path

from tournaments.engine.pairing.systems import system_of
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.text import number_text
from tournaments.formats.document import read_document

REFERENCE = Path(__file__).parents[2] / "docs" / "reference"

VERBS = {"win": "beat", "draw": "drew", "loss": "lost to"}
WITHOUT_A_FIGHT = {"pairing": "bye", "half": "half-point bye", "missed": "withdrawn"}
COLOURS = str.maketrans("ab", "WB")


def example(name, changed_rules=None):
    document = json.loads((REFERENCE / "examples" / f"{name}.json").read_text("utf-8"))
    rules = document["rules"] | (changed_rules or {})
    return document | {"rules": rules}


def read(document):
    return read_document(json.dumps(document).encode())


def before_round(document, number):
    """Those who take no part in that round have withdrawn, and nobody else has yet."""
    played = read(document | {"rounds": document["rounds"][:number]})
    present = played.rounds[-1].teams
    before = played.after_round(number - 1)
    return replace(
        before, teams=tuple(team._replace(withdrawn=team.id not in present) for team in before.teams)
    )


def next_pairing(tournament):
    pairing = system_of(tournament.rules).pair(rank_teams(tournament))
    return pairing_text(tournament, pairing.pairs, pairing.bye)


def pairing_text(tournament, pairs, bye):
    name = tournament.label
    fights = ", ".join(f"{name[a]}–{name[b]}" for a, b in pairs)
    return f"{fights}; bye {name[bye]}" if bye else fights


def round_rows(document):
    """For each round: everyone's points and sides before it, in the pairer's order, and its pairing."""
    rows = []
    for number in range(1, len(document["rounds"]) + 1):
        tournament = before_round(document, number)
        order = ", ".join(_points_and_sides(tournament, record) for record in _pairing_order(tournament))
        rows.append(_row(number, order, next_pairing(tournament)))
    return rows


def result_rows(tournament):
    """For each team, in seed order: how its rounds went, and its points."""
    rows = []
    for record in TeamRecords(tournament).by_team.values():
        team = record.team
        name = f"{team.name} {team.rating}" if team.rating else team.name
        outcomes = [_outcome_text(tournament, outcome) for outcome in record.outcomes]
        rows.append(_row(name, *outcomes, number_text(record.points)))
    return rows


def working_text(tournament, key, name):
    """How that team's value adds up, as in "~~3~~ + 9 + 10 = 19". Its rivals are those on its points."""
    rule = TIE_BREAKS[key]
    records = TeamRecords(tournament)
    (record,) = [each for each in records.by_team.values() if each.team.name == name]
    level = [each for each in records.by_team.values() if each.points == record.points]
    working = rule.measure(records, level)[level.index(record)]
    value = rule.text(working.value)
    if not rule.is_a_sum:
        return value

    terms = []
    for index, term in enumerate(working.terms):
        if term is not None:
            terms.append(f"~~{rule.text(term)}~~" if index in working.dropped else rule.text(term))
    added = " + ".join(terms).replace("+ -", "− ")
    if working.divisor:
        return f"({added}) / {working.divisor} = {value}"
    return f"{added} = {value}" if len(terms) > 1 else value


def _row(*cells):
    return "| " + " | ".join(map(str, cells)) + " |"


def _pairing_order(tournament):
    records = [row.record for row in rank_teams(tournament).rows]
    if system_of(tournament.rules).is_for_rated_chess:
        records.sort(key=lambda record: (-record.points, record.team.id))
    return [record for record in records if record.team in tournament.to_pair()]


def _points_and_sides(tournament, record):
    sides = "".join(outcome.side for outcome in record.outcomes if outcome.played)
    if tournament.rules.words == "chess":
        sides = sides.translate(COLOURS)
    return f"{record.team.name} {number_text(record.points)} {sides}".strip()


def _outcome_text(tournament, outcome):
    if outcome.opponent is None:
        return WITHOUT_A_FIGHT[outcome.kind]
    text = f"{VERBS[outcome.kind]} {tournament.label[outcome.opponent]}"
    if outcome.fight.forfeit:
        return f"{text} by forfeit"
    if outcome.fight.score:
        made, conceded = outcome.score
        return f"{text} {made}–{conceded}"
    return text
