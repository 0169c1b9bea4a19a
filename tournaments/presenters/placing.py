"""Why a team stands where it does, in sentences."""

from itertools import pairwise

from django.utils.translation import gettext

from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.text import number_text
from tournaments.engine.tournament import TournamentState
from tournaments.presenters.standings import deciders


def placing(standings: Standings, row: Row) -> list[str]:
    """Why the row is below the one before it, and above the next."""
    if not row.record.ranked:
        return []
    state = standings.records.tournament
    index = standings.rows.index(row)
    with_neighbours = standings.rows[max(0, index - 1) : index + 2]
    ranked = [each for each in with_neighbours if each.record.ranked]
    return [_comparison(state, upper, lower) for upper, lower in pairwise(ranked)]


def _comparison(state: TournamentState, upper: Row, lower: Row) -> str:
    rule = upper.ahead_by
    facts = {
        "upper": state.label[upper.record.team.id],
        "lower": state.label[lower.record.team.id],
        "rule": deciders(state)[rule],
    }
    if rule is None:
        return gettext("%(upper)s and %(lower)s are level, and share their place.") % facts
    if rule == "points" or rule in upper.workings:
        facts["more"] = _figure(upper, rule)
        facts["less"] = _figure(lower, rule)
        return gettext("%(upper)s is above %(lower)s on %(rule)s: %(more)s against %(less)s.") % facts
    return gettext("%(upper)s is above %(lower)s on %(rule)s.") % facts


def _figure(row: Row, rule: str) -> str:
    if rule == "points":
        return number_text(row.record.points)
    return TIE_BREAKS[rule].text(row.workings[rule].value)
