"""The rows on which organisers, scorers and competitors enter results."""

from collections.abc import Mapping
from typing import TypedDict

from django.utils.translation import gettext

from tournaments.engine.results import FightResult, version
from tournaments.engine.rules import Rules
from tournaments.engine.stages import stage_of
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Fight, RoundKey, TournamentState
from tournaments.engine.wording.readings import result_sentence
from tournaments.presenters.fights import FightLine, fight_line
from tournaments.presenters.text import key_text, say

_INTENTIONAL_DRAW = "0–0–3"


class ResultOptions(TypedDict):
    """What every row of a round offers."""

    key: RoundKey
    path: str
    labels: dict[str, str]
    draws: bool
    games: list[str]  # a button for each of these scores
    win_a: str  # what a tap on that side's name posts
    win_b: str
    scores: bool  # whether there are boxes to type a score in
    sheets: bool


class NoShow(TypedDict):
    id: str
    name: str


class ResultRow(FightLine):
    url: str
    save_url: str
    sheet_url: str
    version: str
    games: str
    spelled_out: bool
    score_a: str
    score_b: str
    no_shows: list[NoShow]
    disputed: bool
    reports: list[str]


def result_options(state: TournamentState, key: RoundKey) -> ResultOptions:
    rules = state.rules
    stage = stage_of(key)
    has_games = rules.scoring == "games"
    needed = _games_to_win(rules)
    counts_scores = "point_differential" in rules.tie_breaks or rules.team_size > 1
    return {
        "key": key,
        "path": key_text(key),
        # Translated once here, and not on every row.
        "labels": {
            "win": gettext("Win"),
            "draw": gettext("Draw"),
            "agreed": gettext("Intentional draw"),
            "score": gettext("Score"),
            "sheet": gettext("Sheet"),
            "more": gettext("More"),
            "correct": gettext("Correct"),
        },
        "draws": stage.allows_draws,
        "games": _game_scores(rules, with_draw=stage.allows_draws),
        # In a card game, a tap on the winner's name is a clean win, so that the game rates count it.
        "win_a": f"{needed}–0" if has_games else "a",
        "win_b": f"0–{needed}" if has_games else "b",
        "scores": counts_scores and not has_games and not stage.fights_are_single_bouts,
        "sheets": rules.has_sheets,
    }


def _games_to_win(rules: Rules) -> int:
    return rules.best_of // 2 + 1


def _game_scores(rules: Rules, *, with_draw: bool) -> list[str]:
    """The usual scores of a best-of match, from the first side's best to its worst."""
    if rules.scoring != "games" or rules.best_of == 1:
        return []
    needed = _games_to_win(rules)
    losers_games = range(rules.best_of - needed + 1)
    wins = [f"{needed}–{games}" for games in losers_games]
    draws = [f"{needed - 1}–{needed - 1}"] if with_draw else []
    losses = [f"{games}–{needed}" for games in reversed(losers_games)]
    return wins + draws + losses


def result_row(
    state: TournamentState, fight: Fight, round_url: str, reports: Mapping[int, FightResult] | None = None
) -> ResultRow:
    """Its addresses are appended to the round's, since reversing them for every row would slow the page."""
    line = fight_line(state, fight)
    url = f"{round_url}fights/{line['id']}/"
    score_a, score_b = map(number_text, fight.score) if fight.score else ("", "")
    games = FightResult.of(fight).score_text
    reported = report_sentences(state, fight, reports) if reports and not fight.result else []
    return {
        **line,
        "url": url,
        "save_url": f"{url}result/",
        "sheet_url": f"{url}sheet/",
        "version": version(fight),
        "games": games,
        "spelled_out": _is_spelled_out(state, fight, games),
        "score_a": score_a,
        "score_b": score_b,
        "no_shows": _no_shows(state, fight),
        "disputed": len(reported) > 1,
        "reports": reported,
    }


def report_sentences(state: TournamentState, fight: Fight, reports: Mapping[int, FightResult]) -> list[str]:
    template = gettext("%(name)s reported: %(result)s.")
    return [
        template % {"name": state.label[team], "result": result_in_words(state, fight, fight_result)}
        for team, fight_result in reports.items()
    ]


def result_in_words(state: TournamentState, fight: Fight, fight_result: FightResult) -> str:
    """How the fight would read with that result."""
    return say(result_sentence(state, fight_result.put_on(fight)))


def _is_spelled_out(state: TournamentState, fight: Fight, games: str) -> bool:
    """Whether the row's buttons and boxes cannot show the whole result by themselves."""
    if fight.result is None or fight.forfeit:
        return False
    if state.rules.scoring == "games":
        return games != _INTENTIONAL_DRAW and games not in _game_scores(state.rules, with_draw=True)
    return bool(fight.bouts) and state.rules.team_size > 1


def _no_shows(state: TournamentState, fight: Fight) -> list[NoShow]:
    """Those who have forfeited, and whom the organiser may want to withdraw."""
    if not fight.forfeit:
        return []
    absent = [team for team in (fight.a, fight.b) if team != fight.winner]
    return [{"id": str(team), "name": state.label[team]} for team in absent if not state.team[team].withdrawn]
