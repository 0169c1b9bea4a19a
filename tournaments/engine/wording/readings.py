"""How a fight's result reads, from either side. Every page, printout, download and sentence starts here."""

from typing import NamedTuple

from tournaments.engine.results import FightResult
from tournaments.engine.rules import Rules, Side
from tournaments.engine.scoring.bouts import Sheet, add_up
from tournaments.engine.stages.knockout import cut_round_of
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Fight, Result, TournamentState
from tournaments.engine.wording.messages import Message, gettext_noop

# What stands in for a score, each from side a.
_FORFEIT_SIGNS = {"a": "+ / −", "b": "− / +", "neither": "− / −"}
_CHESS_SIGNS = {"a": "1–0", "b": "0–1", "draw": "½–½"}
# Translators: Won and lost, as initials. It stands between two names when no score was entered.
_WON_LOST = gettext_noop("W–L")
# Translators: Lost and won, as initials. It stands between two names when no score was entered.
_LOST_WON = gettext_noop("L–W")
_PLAIN_SIGNS = {"a": _WON_LOST, "b": _LOST_WON, "draw": gettext_noop("Draw")}


class Reading(NamedTuple):
    """Pairs are in the order of the sides, `a` first."""

    result: Result | None
    sign: Message | None = None  # in place of a score
    score: tuple[str, str] | None = None
    bouts_won: tuple[int, int] | None = None
    counts_bouts: bool = False  # a kendo team fight, whose score is only its points
    drawn_games: int = 0
    remark: Message | None = None  # what decided, where the score does not show it

    @property
    def figures(self) -> tuple[str, str]:
        """Each side's part of the score. Kendo writes a team's points in brackets, after its bouts."""
        if self.score is None:
            return "", ""
        if not self.counts_bouts:
            return self.score
        bouts_a, bouts_b = self.bouts_won or ("", "")
        points_a, points_b = self.score
        return f"{bouts_a}({points_a})", f"{bouts_b}({points_b})"

    @property
    def between_names(self) -> Message | str:
        """What stands between the two names. It is empty until there is a result."""
        if self.score is None:
            return self.sign or ""
        return self._joined(self.figures, "a")

    def told(self, opening: Message, side: Side) -> Message:
        """An opening such as "Beat Kyoto", followed by the score from that side and by what decided."""
        sentence = opening
        if self.bouts_won:
            figures = self._joined(self.figures, side)
            sentence = Message("%(result)s, %(score)s", result=opening, score=figures)
        elif self.score:
            template = "%(result)s (%(score)s)"
            if self.counts_bouts and self.remark:
                template = gettext_noop("%(result)s (points %(score)s)")
            sentence = Message(template, result=opening, score=self._joined(self.score, side))
        if self.remark:
            return Message("%(result)s, %(remark)s", result=sentence, remark=self.remark)
        return sentence

    def without_score(self) -> "Reading":
        return self._replace(score=None, bouts_won=None)

    def _joined(self, figures: tuple[str, str], side: Side) -> str:
        own, other = figures if side == "a" else reversed(figures)
        drawn = f"–{self.drawn_games}" if self.drawn_games else ""
        return f"{own}–{other}{drawn}"


def counts_bouts(rules: Rules) -> bool:
    return rules.scoring == "kendo" and rules.team_size > 1


def read_result(tournament: TournamentState, fight: Fight) -> Reading:
    rules = tournament.rules
    if fight.result is None:
        return Reading(None)
    if fight.score is None:
        signs = _signs(rules, fight)
        return Reading(fight.result, sign=Message(signs[fight.result]))
    score_a, score_b = fight.score
    sheet = _sheet_behind(rules, fight) if counts_bouts(rules) else None
    remark = _remark(tournament, fight, sheet)
    return Reading(
        fight.result,
        score=(number_text(score_a), number_text(score_b)),
        bouts_won=sheet.wins if sheet else None,
        counts_bouts=counts_bouts(rules),
        drawn_games=fight.drawn_games,
        remark=Message(remark) if remark else None,
    )


def result_sentence(tournament: TournamentState, fight: Fight) -> Message:
    """The result as a sentence, with the winner's score first."""
    side: Side = "b" if fight.result == "b" else "a"
    return read_result(tournament, fight).told(who_won(tournament, fight), side)


def who_won(tournament: TournamentState, fight: Fight) -> Message:
    if fight.winner is not None:
        template = gettext_noop("%(name)s won by forfeit") if fight.forfeit else gettext_noop("%(name)s won")
        return Message(template, name=tournament.label[fight.winner])
    if fight.result == "neither":
        return Message(gettext_noop("double forfeit"))
    return Message(gettext_noop("draw") if fight.result == "draw" else gettext_noop("no result"))


def _signs(rules: Rules, fight: Fight) -> dict[str, str]:
    if fight.forfeit:
        return _FORFEIT_SIGNS
    # Wherever scores are kept, "1–0" would be taken for one.
    is_one_game = rules.scoring == "boards" and rules.team_size == 1
    keeps_scores = not is_one_game or "point_differential" in rules.tie_breaks
    return _CHESS_SIGNS if rules.words == "chess" and not keeps_scores else _PLAIN_SIGNS


def _sheet_behind(rules: Rules, fight: Fight) -> Sheet | None:
    """The score sheet, unless the result was entered directly and counts in its place."""
    if len(fight.bouts) < rules.team_size:
        return None
    has_deciding_bout = len(fight.bouts) > rules.team_size
    sheet = add_up(fight.bouts, rules, rules.team_size, allows_draws=not has_deciding_bout)
    return sheet if sheet.fight_result == FightResult.of(fight) else None


def _remark(tournament: TournamentState, fight: Fight, sheet: Sheet | None) -> str:
    if fight.winner is None or fight.score is None:
        return ""
    rules = tournament.rules
    by_deciding_bout = gettext_noop("decided by a play-off")
    if rules.words == "kendo":
        by_deciding_bout = gettext_noop("decided by daihyōsen")
    if sheet:
        return by_deciding_bout if len(sheet.bouts) > sheet.positions else ""
    made, conceded = fight.score if fight.result == "a" else reversed(fight.score)
    if made > conceded:
        return ""
    if rules.scoring != "kendo" or rules.team_size < 3:
        return by_deciding_bout
    # Without a sheet, level points do not say which of the two it was.
    if made == conceded and cut_round_of(tournament, fight):
        return gettext_noop("decided on bouts or by daihyōsen")
    return gettext_noop("decided on bouts")
