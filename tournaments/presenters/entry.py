"""A round as the organiser and the scorers work on it."""

from collections.abc import Mapping

from django.utils.translation import gettext

from tournaments.engine.results import FightResult, version
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Fight, RoundKey, TournamentState
from tournaments.engine.wording.readings import result_sentence
from tournaments.presenters.fights import fight_line, game_scores
from tournaments.presenters.standings import Context
from tournaments.presenters.text import key_text, say


def entry_options(state: TournamentState, key: RoundKey) -> Context:
    rules, swiss = state.rules, key.stage == "rounds"
    games, needed = game_scores(rules, key), rules.best_of // 2 + 1
    counts_scores = "point_differential" in rules.tie_breaks or rules.team_size > 1
    return {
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
        "draws": swiss,
        "games": games,
        # In a card game, a tap on the winner's name is a clean win, so that the game rates count it.
        "win_a": f"{needed}–0" if rules.scoring == "games" else "a",
        "win_b": f"0–{needed}" if rules.scoring == "games" else "b",
        "scores": rules.scoring != "games" and counts_scores and key.stage != "playoffs",
        "sheets": rules.has_sheets,
    }


def _is_spelled_out(state: TournamentState, fight: Fight, games: str) -> bool:
    """Whether the row's buttons and boxes cannot show the whole result by themselves."""
    if fight.result is None or fight.forfeit:
        return False
    if state.rules.scoring == "games":
        return games not in (*game_scores(state.rules, RoundKey("rounds", 1)), "0–0–3")
    return bool(fight.bouts) and state.rules.team_size > 1


def entry_line(
    state: TournamentState, fight: Fight, round_url: str, reports: Mapping[int, FightResult] | None = None
) -> Context:
    score_a, score_b = map(number_text, fight.score) if fight.score else ("", "")
    no_shows = [state.team[team] for team in (fight.a, fight.b) if fight.forfeit and team != fight.winner]
    games = FightResult.of(fight).score_text
    said = {} if fight.result or not reports else reports
    return fight_line(state, fight) | {
        "url": f"{round_url}fights/{fight.a}-{fight.b}/",
        "version": version(fight),
        "games": games,
        "spelled_out": _is_spelled_out(state, fight, games),
        "score_a": score_a,
        "score_b": score_b,
        "no_shows": [
            {"id": str(team.id), "name": state.label[team.id]} for team in no_shows if not team.withdrawn
        ],
        "disputed": len(said) > 1,
        "reports": [
            gettext("%(name)s reported: %(result)s.")
            % {"name": state.label[team], "result": say(result_sentence(state, fight_result.put_on(fight)))}
            for team, fight_result in said.items()
        ],
    }
