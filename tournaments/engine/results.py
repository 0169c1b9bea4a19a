"""How a fight ended, and which endings are possible."""

from decimal import Decimal
from typing import NamedTuple
from zlib import crc32

from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.rules import Rules
from tournaments.engine.stages import STAGES
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Fight, Result, StageKey
from tournaments.engine.wording.messages import Refusal, gettext_noop


class FightResult(NamedTuple):
    result: Result | None = None
    forfeit: bool = False
    score: tuple[Decimal, Decimal] | None = None
    drawn_games: int = 0

    @classmethod
    def of(cls, fight: Fight) -> "FightResult":
        return cls(fight.result, fight.forfeit, fight.score, fight.drawn_games)

    @classmethod
    def stated(
        cls, result: Result | None, forfeit: bool, score: tuple[Decimal, Decimal] | None, drawn_games: int
    ) -> "FightResult":
        """From outside, where a double forfeit need not say twice that it is one."""
        return cls(result, forfeit or result == "neither", score, drawn_games)

    def put_on(self, fight: Fight) -> Fight:
        return fight._replace(**self._asdict(), unrated=fight.unrated and self == FightResult.of(fight))

    @property
    def score_text(self) -> str:
        if self.score is None:
            return ""
        return "–".join(map(number_text, (*self.score, self.drawn_games) if self.drawn_games else self.score))


def version(fight: Fight) -> str:
    """Differs whenever the result or the score sheet does, so that a stale form can be told."""
    facts = (fight.result, fight.forfeit, FightResult.of(fight).score_text, fight.bouts)
    return f"{crc32(repr(facts).encode()):x}"


def check_result(fight_result: FightResult, rules: Rules, stage: StageKey) -> None:
    if not STAGES[stage].allows_draws and fight_result.result == "draw":
        raise Refusal(gettext_noop("This one cannot be drawn. Enter the winner."))
    if not STAGES[stage].allows_double_forfeits and fight_result.result == "neither":
        raise Refusal(gettext_noop("Someone must go on to the next round. Enter the winner."))
    if fight_result.forfeit and fight_result.result in (None, "draw"):
        raise Refusal(gettext_noop("A forfeit needs a winner, or is a double forfeit."))
    if fight_result.score is None:
        if fight_result.drawn_games:
            raise Refusal(gettext_noop("Drawn games need the games that each side won as well."))
        return
    if fight_result.forfeit:
        raise Refusal(gettext_noop("A forfeit has no score. Clear the score, or enter a played result."))
    if fight_result.result is None:
        raise Refusal(gettext_noop("A score needs a result."))
    if not all(
        value.is_finite() and 0 <= value <= MAX_SCORE and value * 100 % 1 == 0 for value in fight_result.score
    ):
        raise Refusal(
            gettext_noop("A score is from 0 to %(limit)s, with two decimals at most."), limit=MAX_SCORE
        )
    if rules.scoring == "games":
        _check_games(fight_result, fight_result.score, rules.best_of)
    if not _score_fits(fight_result.result, fight_result.score[0] - fight_result.score[1], rules, stage):
        raise Refusal(
            gettext_noop("The score %(score)s contradicts the result."), score=fight_result.score_text
        )


def _check_games(fight_result: FightResult, score: tuple[Decimal, Decimal], best_of: int) -> None:
    if any(games % 1 for games in score) or max(score) > best_of // 2 + 1 or sum(score) > best_of:
        raise Refusal(
            gettext_noop("%(score)s is not possible in a best of %(games)s."),
            score=fight_result.score_text,
            games=best_of,
        )


def _score_fits(result: Result, lead_of_a: Decimal, rules: Rules, stage: StageKey) -> bool:
    if result == "draw":
        return lead_of_a == 0
    lead = lead_of_a if result == "a" else -lead_of_a
    if rules.scoring == "kendo" and rules.team_size >= 3:
        # Bouts count before points: three wins by one point beat two wins by two.
        return lead >= 1 - (rules.team_size - 1) // 2
    return lead > 0 or (lead == 0 and STAGES[stage].level_score_can_win)
