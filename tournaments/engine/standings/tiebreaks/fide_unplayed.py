"""What unplayed rounds are worth in FIDE's Buchholz and Sonneborn-Berger (C.07, article 16)."""

from decimal import Decimal

from tournaments.engine.rules import ZERO
from tournaments.engine.standings.records import Entry, Ledger, Record
from tournaments.engine.wording.messages import gettext_noop

_REQUESTED_BYES = ("half", "zero", "missed")


def is_voluntary(entry: Entry) -> bool:
    """16.1: a requested bye, a round missed or a loss by forfeit."""
    return entry.outcome in _REQUESTED_BYES or (entry.outcome == "loss" and not entry.played)


def _adjusted_score(record: Record, draw: Decimal) -> Decimal:
    """16.3: the score as opponents see it. Requested byes after the player's last appearance are draws."""
    score = record.points
    for entry in reversed(record.entries):
        if not is_voluntary(entry):
            break
        if entry.outcome in _REQUESTED_BYES:
            score += draw - entry.points
    return score


def opponents_scores(ledger: Ledger) -> dict[int, list[Decimal | None]]:
    """For each player and round, the score of the opponent or of the dummy. None while a game goes on."""
    draw = ledger.event.rules.points.draw
    adjusted = {team: _adjusted_score(record, draw) for team, record in ledger.records.items()}
    all_drawn = draw * ledger.rounds

    def score(record: Record, entry: Entry) -> Decimal | None:
        if entry.opponent is None:
            return None if entry.outcome == "pending" else min(record.points, all_drawn)  # 16.4
        return adjusted[entry.opponent] if entry.played else min(record.points, adjusted[entry.opponent])

    return {
        team: [score(record, entry) for entry in record.entries] for team, record in ledger.records.items()
    }


def score_before_adjustment(ledger: Ledger, entry: Entry) -> tuple[Decimal, str]:
    """What the table shows for a round's opponent, and why article 16 may count something else."""
    if entry.opponent is None or not entry.played:
        return ZERO, gettext_noop("Not played, so it counts as a game against a dummy opponent")
    reason = gettext_noop("The rounds that this opponent missed at the end count as draws")
    return ledger.points[entry.opponent], reason
