"""The standings and a pairing as the command line and the API give them to programs."""

from decimal import Decimal
from typing import Any

from tournaments.engine.standings.levels import Row
from tournaments.engine.standings.tiebreaks.base import Value
from tournaments.engine.tournament import Round


def json_number(value: Value) -> int | float:
    return int(value) if value == int(value) else float(value)


def standing_answer(row: Row) -> dict[str, Any]:
    record = row.record
    played, won, drawn, lost = record.tally
    return {
        "rank": row.rank,
        "team": record.team.id,
        "name": record.team.name,
        "points": json_number(record.points),
        "tie_breaks": {key: json_number(working.value) for key, working in row.workings.items()},
        "played": played,
        "won": won,
        "drawn": drawn,
        "lost": lost,
        "withdrawn": record.team.withdrawn,
        "ranked": record.ranked,
        "ahead_by": row.ahead_by,
    }


def pairing_answer(number: int, round_: Round) -> dict[str, Any]:
    return {
        "round": number,
        "fights": [{"a": fight.a, "b": fight.b} for fight in round_.fights],
        "bye": round_.bye_holder,
    }


def score_answer(score: tuple[Decimal, Decimal] | None) -> list[int | float] | None:
    return list(map(json_number, score)) if score else None
