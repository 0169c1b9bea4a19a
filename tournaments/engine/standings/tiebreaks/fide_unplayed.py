"""What unplayed rounds are worth in FIDE's Buchholz and Sonneborn-Berger (C.07, article 16).

They count in two ways. For the player's opponents, the rounds that the player chose to miss at the end
count as draws, so that a withdrawal does not drag those opponents down. For the player, an unplayed round is
a game against a dummy on the player's own score. That is capped by the score of the opponent who was paired,
after a forfeit, and otherwise by a draw in every round.
"""

from decimal import Decimal

from tournaments.engine.rules import ZERO
from tournaments.engine.standings.records import RoundOutcome, TeamRecord, TeamRecords
from tournaments.engine.wording.messages import gettext_noop

_REQUESTED_BYES = ("half", "zero", "missed")


def is_voluntary(outcome: RoundOutcome) -> bool:
    """16.1: a requested bye, a round missed or a loss by forfeit."""
    return outcome.kind in _REQUESTED_BYES or (outcome.kind == "loss" and not outcome.played)


def _adjusted_score(record: TeamRecord, draw: Decimal) -> Decimal:
    """16.3: the score as opponents see it. Requested byes after the player's last appearance are draws."""
    score = record.points
    for outcome in reversed(record.outcomes):
        if not is_voluntary(outcome):
            break
        if outcome.kind in _REQUESTED_BYES:
            score += draw - outcome.points
    return score


def opponents_scores(records: TeamRecords) -> dict[int, list[Decimal | None]]:
    """For each player and round, the score of the opponent or of the dummy. None while a game goes on."""
    draw = records.tournament.rules.points.draw
    adjusted = {team: _adjusted_score(record, draw) for team, record in records.by_team.items()}
    all_drawn = draw * records.rounds

    def score(record: TeamRecord, outcome: RoundOutcome) -> Decimal | None:
        if outcome.opponent is None:
            return None if outcome.kind == "pending" else min(record.points, all_drawn)  # 16.4
        if outcome.played:
            return adjusted[outcome.opponent]
        return min(record.points, adjusted[outcome.opponent])

    scores = {}
    for team, record in records.by_team.items():
        scores[team] = [score(record, outcome) for outcome in record.outcomes]
    return scores


def score_before_adjustment(records: TeamRecords, outcome: RoundOutcome) -> tuple[Decimal, str]:
    """What the standings show for a round's opponent, and why article 16 may count something else."""
    if outcome.opponent is None or not outcome.played:
        return ZERO, gettext_noop("Not played, so it counts as a game against a dummy opponent")
    reason = gettext_noop("The rounds that this opponent missed at the end count as draws")
    return records.points[outcome.opponent], reason
