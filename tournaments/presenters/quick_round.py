"""A round on the page without an account, where each result is a radio button."""

from typing import TypedDict

from tournaments.engine.actions.edits import waiting_teams
from tournaments.engine.actions.lookup import find_round
from tournaments.engine.stages import stage_of
from tournaments.engine.tournament import Fight, Round, RoundKey, TournamentState
from tournaments.engine.wording.names import round_name
from tournaments.presenters.fights import ByeLine, FightLine, bye_lines, fight_line
from tournaments.presenters.result_codes import standing_code
from tournaments.presenters.result_rows import ResultOptions, result_options
from tournaments.presenters.text import key_text, say


class ResultRow(TypedDict):
    line: FightLine
    ticked: str  # the value of the radio button that is ticked
    is_name_ticked: bool  # and not one of the choices between the names
    is_unusual: bool  # No button would have given the result, so it gets one of its own.


class PairingOffer(TypedDict):
    command: str
    a: str
    b: str


class RoundView(TypedDict):
    key: RoundKey
    path: str
    name: str
    round: Round
    options: ResultOptions
    rows: list[ResultRow]
    byes: list[ByeLine]
    offers: list[PairingOffer]
    may_finish_early: bool
    may_play_one_more: bool
    may_share_places: bool


def round_view(state: TournamentState, key: RoundKey) -> RoundView:
    round_ = find_round(state, key)
    options = result_options(state, key)
    stage = stage_of(key)
    has_rounds_to_come = key.number < state.planned_rounds
    breaks_ties = not stage.counts_for_points and not stage.is_bracket
    return RoundView(
        key=key,
        path=key_text(key),
        name=say(round_name(state, key)),
        round=round_,
        options=options,
        rows=[_result_row(state, fight, options) for fight in round_.fights],
        byes=bye_lines(state, round_),
        offers=_pairing_offers(state, key),
        may_finish_early=stage.counts_for_points and has_rounds_to_come,
        may_play_one_more=stage.counts_for_points and not has_rounds_to_come,
        may_share_places=breaks_ties and state.is_running,
    )


def _result_row(state: TournamentState, fight: Fight, options: ResultOptions) -> ResultRow:
    code = standing_code(fight, state.rules) if fight.result else ""
    between_the_names = [*options["games"], "draw"]
    offered = [*between_the_names, options["win_a"], options["win_b"]]
    return ResultRow(
        line=fight_line(state, fight),
        ticked=code,
        is_name_ticked=code not in between_the_names,
        is_unusual=bool(code) and code not in offered,
    )


def _pairing_offers(state: TournamentState, key: RoundKey) -> list[PairingOffer]:
    """Latecomers, and the holder of the bye, two by two."""
    round_ = find_round(state, key)
    if not stage_of(key).takes_latecomers or round_.state != "open":
        return []
    waiting = waiting_teams(state, round_)
    pairs = zip(waiting[::2], waiting[1::2], strict=False)
    return [PairingOffer(command=f"pair:{a}:{b}", a=state.label[a], b=state.label[b]) for a, b in pairs]
