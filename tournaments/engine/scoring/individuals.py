"""The ranking of single fighters, from the score sheets of their teams."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from tournaments.engine.rules import ZERO
from tournaments.engine.scoring.bouts import bout_state
from tournaments.engine.scoring.lineups import team_fight_rounds
from tournaments.engine.tournament import Bout, Fight, Fighter, Result, TournamentState


@dataclass(slots=True)
class FighterRecord:
    name: str
    team: int
    rank: int = 0
    bouts: int = 0
    won: int = 0
    made: Decimal = ZERO
    conceded: Decimal = ZERO

    @property
    def merit(self) -> tuple[int, Decimal, Decimal]:
        return self.won, self.made, -self.conceded


_Records = dict[tuple[int, int | str], FighterRecord]  # by team, and by the member's id or else their name


def _count_bout(
    found: _Records, team: int, fighter: Fighter, won: bool, made: Decimal, conceded: Decimal
) -> None:
    if not fighter.is_named:
        return
    record = found.setdefault((team, fighter.member or fighter.name), FighterRecord(fighter.name, team))
    record.bouts += 1
    record.won += won
    record.made += made
    record.conceded += conceded


def _counted_bouts(
    tournament: TournamentState, fight: Fight
) -> Iterator[tuple[Bout, Result, tuple[Decimal, Decimal]]]:
    """Each finished bout, with its result and score. One a side, the fight's own result has the last word."""
    for bout in fight.bouts[: tournament.rules.team_size]:
        state = bout_state(bout, tournament.rules)
        if tournament.rules.team_size == 1 and fight.result:
            agrees = state.result == fight.result and not fight.forfeit
            yield bout, fight.result, fight.score or (state.score if agrees else (ZERO, ZERO))
        elif state.result:
            yield bout, state.result, state.score


def individual_ranking(tournament: TournamentState) -> list[FighterRecord]:
    """By bouts won, points made, then fewest conceded. A daihyōsen does not count."""
    found: _Records = {}
    for round_ in team_fight_rounds(tournament):
        for fight in round_.fights:
            for bout, result, (score_a, score_b) in _counted_bouts(tournament, fight):
                fighter_a, fighter_b = bout.fighters
                _count_bout(found, fight.a, fighter_a, result == "a", score_a, score_b)
                _count_bout(found, fight.b, fighter_b, result == "b", score_b, score_a)
    ranking = sorted(found.values(), key=lambda record: record.merit, reverse=True)
    above = None
    for place, record in enumerate(ranking, 1):
        record.rank = above.rank if above and above.merit == record.merit else place
        above = record
    return ranking
