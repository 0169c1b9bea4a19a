"""Play-offs (daihyōsen): teams that are level in a place that matters each meet the others in one bout.

Each round is one such all-play-all. Those whom it leaves level go again.
"""

from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations

from tournaments.engine.limits import MAX_PLAYOFF_TEAMS
from tournaments.engine.stages.base import Stage
from tournaments.engine.standings.levels import Level, Ranking, Standings, team_ids
from tournaments.engine.standings.tiebreaks.base import Value
from tournaments.engine.tournament import Fight, Round, TournamentState
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop
from tournaments.engine.wording.vocabulary import WORDS

Winners = dict[frozenset[int], int | None]  # of each finished bout, by its two teams


class Playoff(Stage):
    key = "playoffs"
    label = gettext_noop("Play-off")
    address_prefix = "playoff-"
    allows_double_forfeits = True
    gives_one_slot_each = False
    fights_are_single_bouts = True

    def is_due(self, standings: Standings) -> bool:
        return bool(standings.critical_ties)

    def build_round(self, standings: Standings, *, general_rules: bool = False) -> Round:
        largest_group = max(len(group) for group in standings.critical_ties)
        if largest_group > MAX_PLAYOFF_TEAMS:
            raise Refusal(
                gettext_noop("%(count)s are level, too many to play off. Add a round, or share the places."),
                count=largest_group,
            )
        fights: list[Fight] = []
        for group in standings.critical_ties:
            for a, b in combinations(group, 2):
                fights.append(Fight(a, b, table=len(fights) + 1))
        return Round(tuple(fights), state="open")

    def rank(self, ranking: Ranking) -> None:
        """By the play-offs fought, and then by score made among those who need none."""
        tournament = ranking.records.tournament
        for round_ in tournament.stage(self.key):
            winners = {frozenset((fight.a, fight.b)): fight.winner for fight in round_.fights if fight.result}
            ranking.split("playoff", partial(_wins, winners))

        critical = _critical_levels(tournament, ranking.levels)
        if "point_differential" in tournament.rules.tie_breaks:
            # Teams that must play off, or were declared level instead, share their rank whatever they scored.
            ranking.split("score_made", lambda level: None if level in critical else _score_made(level))
        if tournament.places_shared or tournament.cut:
            return
        for level in critical:
            # Teams that have all withdrawn would only forfeit against each other for ever.
            if not all(row.record.team.withdrawn for row in level):
                ranking.critical_ties.append(team_ids(level))

    def round_name(self, tournament: TournamentState, number: int) -> Message:
        name = Message(WORDS[tournament.rules.words].playoff)
        return name if number == 1 else Message("%(name)s %(number)s", name=name, number=number)

    def is_drawn_from_standings(self, number: int) -> bool:
        return True

    def with_rounds_undone(self, tournament: TournamentState) -> TournamentState:
        return replace(tournament, places_shared=False)


def _wins(winners: Winners, level: Level) -> list[int] | None:
    """None until everyone in the level has met everyone else."""
    teams = team_ids(level)
    won: Counter[int | None] = Counter()
    for pair in map(frozenset, combinations(teams, 2)):
        if pair not in winners:
            return None
        won[winners[pair]] += 1
    return [won[team] for team in teams]


def _score_made(level: Level) -> list[Value] | None:
    if len(level) < 2:
        return None
    return [sum(outcome.score[0] for outcome in row.record.outcomes) for row in level]


def _critical_levels(tournament: TournamentState, levels: list[Level]) -> list[Level]:
    """Level groups that reach into the critical places or lie across the line of the top cut."""
    if not tournament.swiss_is_over:
        return []
    rules = tournament.rules
    # Once the cut has begun, a withdrawal no longer moves its line.
    in_cut = set(tournament.cut[0].teams) if tournament.cut else set()
    critical = []
    above = present_above = 0
    for level in levels:
        present = sum(not row.record.team.withdrawn or row.record.team.id in in_cut for row in level)
        is_on_the_line = present_above < rules.top_cut < present_above + present
        # The knockout itself awards the places within the cut.
        is_in_critical_place = present_above >= rules.top_cut and above < rules.critical_places
        if (is_on_the_line or is_in_critical_place) and len(level) > 1:
            critical.append(level)
        above += len(level)
        present_above += present
    return critical
