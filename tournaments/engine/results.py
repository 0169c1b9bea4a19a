"""How a fight ended, and which endings are possible."""

from decimal import Decimal
from typing import NamedTuple
from zlib import crc32

from tournaments.engine.limits import MAX_SCORE
from tournaments.engine.rules import Rules
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Fight, Result, Stage
from tournaments.engine.wording.messages import Refusal, gettext_noop


class Verdict(NamedTuple):
    result: Result | None = None
    forfeit: bool = False
    score: tuple[Decimal, Decimal] | None = None
    drawn_games: int = 0

    @classmethod
    def of(cls, fight: Fight) -> "Verdict":
        return cls(fight.result, fight.forfeit, fight.score, fight.drawn_games)

    @classmethod
    def stated(
        cls, result: Result | None, forfeit: bool, score: tuple[Decimal, Decimal] | None, drawn_games: int
    ) -> "Verdict":
        """From outside, where a double forfeit need not say twice that it is one."""
        return cls(result, forfeit or result == "neither", score, drawn_games)

    def put_on(self, fight: Fight) -> Fight:
        return fight._replace(**self._asdict(), unrated=fight.unrated and self == Verdict.of(fight))

    @property
    def score_text(self) -> str:
        if self.score is None:
            return ""
        return "–".join(map(number_text, (*self.score, self.drawn_games) if self.drawn_games else self.score))


def version(fight: Fight) -> str:
    """Differs whenever the result or the score sheet does, so that a stale form can be told."""
    facts = (fight.result, fight.forfeit, Verdict.of(fight).score_text, fight.bouts)
    return f"{crc32(repr(facts).encode()):x}"


def check_verdict(verdict: Verdict, rules: Rules, stage: Stage) -> None:
    if stage != "rounds" and verdict.result == "draw":
        raise Refusal(gettext_noop("This one cannot be drawn. Enter the winner."))
    if stage == "cut" and verdict.result == "neither":
        raise Refusal(gettext_noop("Someone must go on to the next round. Enter the winner."))
    if verdict.forfeit and verdict.result in (None, "draw"):
        raise Refusal(gettext_noop("A forfeit needs a winner, or is a double forfeit."))
    if verdict.score is None:
        if verdict.drawn_games:
            raise Refusal(gettext_noop("Drawn games need the games that each side won as well."))
        return
    if verdict.forfeit:
        raise Refusal(gettext_noop("A forfeit has no score. Clear the score, or enter a played result."))
    if verdict.result is None:
        raise Refusal(gettext_noop("A score needs a result."))
    if not all(
        value.is_finite() and 0 <= value <= MAX_SCORE and value * 100 % 1 == 0 for value in verdict.score
    ):
        raise Refusal(
            gettext_noop("A score is from 0 to %(limit)s, with two decimals at most."), limit=MAX_SCORE
        )
    if rules.scoring == "games":
        _check_games(verdict, verdict.score, rules.best_of)
    if not _score_fits(verdict.result, verdict.score[0] - verdict.score[1], rules, stage):
        raise Refusal(gettext_noop("The score %(score)s contradicts the result."), score=verdict.score_text)


def _check_games(verdict: Verdict, score: tuple[Decimal, Decimal], best_of: int) -> None:
    if any(games % 1 for games in score) or max(score) > best_of // 2 + 1 or sum(score) > best_of:
        raise Refusal(
            gettext_noop("%(score)s is not possible in a best of %(games)s."),
            score=verdict.score_text,
            games=best_of,
        )


def _score_fits(result: Result, lead_of_a: Decimal, rules: Rules, stage: Stage) -> bool:
    if result == "draw":
        return lead_of_a == 0
    lead = lead_of_a if result == "a" else -lead_of_a
    if rules.scoring == "kendo" and rules.team_size >= 3:
        # Bouts count before points: three wins by one point beat two wins by two.
        return lead >= 1 - (rules.team_size - 1) // 2
    # In the top cut a level fight is decided by one more bout.
    return lead > 0 or (lead == 0 and stage == "cut")
