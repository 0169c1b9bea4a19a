"""The top cut: a knockout of the best teams of the Swiss rounds. `bracket` has its arithmetic."""

from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from tournaments.engine.limits import MAX_TOP_CUT
from tournaments.engine.rules import Rules
from tournaments.engine.stages.base import Stage
from tournaments.engine.stages.bracket import bracket_depth, following_round, opening_round, progress_in_cut
from tournaments.engine.standings.levels import Ranking, Row, Standings, team_ids
from tournaments.engine.tournament import Fight, Round, TournamentState
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop

THIRD_PLACE = gettext_noop("Third place")
_THIRD_PLACE_TABLE = 2
_LAST_ROUNDS = (gettext_noop("Final"), gettext_noop("Semi-finals"), gettext_noop("Quarter-finals"))


class TopCut(Stage):
    key = "cut"
    label = gettext_noop("Top cut")
    address_prefix = "cut-"
    level_score_can_win = True  # One more bout decides a level fight.
    is_bracket = True

    def is_due(self, standings: Standings) -> bool:
        cut = standings.records.tournament.cut
        if cut:
            return len(cut) < bracket_depth(cut)
        return len(_qualified(standings)) >= 2

    def build_round(self, standings: Standings, *, general_rules: bool = False) -> Round:
        tournament = standings.records.tournament
        if tournament.cut:
            return following_round(tournament.cut, tournament.rules.third_place)
        return opening_round(_qualified(standings))

    def rank(self, ranking: Ranking) -> None:
        ranking.swiss_order = [team for level in ranking.levels for team in team_ids(level)]
        if ranking.records.tournament.cut:
            _put_furthest_first(ranking)

    def round_name(self, tournament: TournamentState, number: int) -> Message:
        if not tournament.cut:
            return Message(gettext_noop("Round %(number)s"), number=number)
        rounds_to_go = max(0, bracket_depth(tournament.cut) - number)
        if rounds_to_go < len(_LAST_ROUNDS):
            return Message(_LAST_ROUNDS[rounds_to_go])
        return Message(gettext_noop("Last %(number)s"), number=2 ** (rounds_to_go + 1))

    def fight_title(self, tournament: TournamentState, fight: Fight) -> Message | None:
        if fight.table != _THIRD_PLACE_TABLE:
            return None
        is_in_last_round = cut_round_of(tournament, fight) == bracket_depth(tournament.cut)
        return Message(THIRD_PLACE) if is_in_last_round else None

    def is_drawn_from_standings(self, number: int) -> bool:
        return number == 1

    def restored_rules(self, rules: Rules, earlier: Rules) -> Rules:
        return replace(rules, top_cut=earlier.top_cut, third_place=earlier.third_place)

    def check_rules_change(self, before: Rules, after: Rules) -> None:
        if self.restored_rules(after, before) != after:
            raise Refusal(gettext_noop("The top cut has begun. Undo its rounds before changing it."))

    def check_rounds(self, tournament: TournamentState) -> None:
        if not _forms_a_bracket(tournament.cut):
            raise Refusal(gettext_noop("The rounds of the top cut do not form a bracket."))


def cut_round_of(tournament: TournamentState, fight: Fight) -> int | None:
    """The round of the top cut that holds this pairing, whatever result the fight has been given."""
    # A Swiss fight between the same two at the same table differs by its reason.
    pairing = (fight.a, fight.b, fight.table, fight.reason)
    for number, round_ in enumerate(tournament.cut, 1):
        if any((other.a, other.b, other.table, other.reason) == pairing for other in round_.fights):
            return number
    return None


def _qualified(standings: Standings) -> list[int]:
    tournament = standings.records.tournament
    present = [team for team in standings.swiss_order if not tournament.team[team].withdrawn]
    return present[: tournament.rules.top_cut]


class _Finish(NamedTuple):
    progress: int  # in the cut; 0 for a team that is not in it
    swiss_level: int  # counted from the top
    row: Row


def _put_furthest_first(ranking: Ranking) -> None:
    """The Swiss standings order those who went equally far."""
    tournament = ranking.records.tournament
    progress = progress_in_cut(tournament.cut)
    finishes = []
    for index, level in enumerate(ranking.levels):
        finishes += [_Finish(progress.get(row.record.team.id, 0), index, row) for row in level]
    finishes.sort(key=_place)

    # Two who are now neighbours may have had levels between them. The weightiest rule among those parts them.
    rules_between_levels = [level[-1].ahead_by for level in ranking.levels]
    rules_by_weight = ["points", *tournament.rules.tie_breaks, "playoff", "score_made"]
    for upper, lower in pairwise(finishes):
        if upper.progress != lower.progress:
            upper.row.ahead_by = "cut"
        else:
            between = [rule for rule in rules_between_levels[upper.swiss_level : lower.swiss_level] if rule]
            upper.row.ahead_by = min(between, key=rules_by_weight.index, default=None)
    finishes[-1].row.ahead_by = None
    ranking.levels = [[finish.row for finish in equals] for _, equals in groupby(finishes, key=_place)]


def _place(finish: _Finish) -> tuple[int, int]:
    return -finish.progress, finish.swiss_level


def _forms_a_bracket(cut: tuple[Round, ...]) -> bool:
    first, depth = cut[0], bracket_depth(cut)
    tables = 2 ** (depth - 1)
    if len(cut) > depth or len(first.teams) > MAX_TOP_CUT:
        return False
    if len(first.fights) + len(first.byes) != tables or first.fights[-1].table > tables:
        return False
    for played, stored in enumerate(cut[1:], 1):
        due = following_round(cut[:played], third_place=len(stored.fights) == 2)
        if stored.byes or _seating(stored) != _seating(due):
            return False
    return True


def _seating(round_: Round) -> list[tuple[int, set[int]]]:
    return [(fight.table, {fight.a, fight.b}) for fight in round_.fights]
