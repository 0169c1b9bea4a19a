"""A round that nobody has touched yet follows every change that bears on who should be in it."""

from contextlib import suppress

from tournaments.engine.actions.lookup import find_round, has_begun, is_walkover
from tournaments.engine.actions.progress import draft_of, in_state, pair_round, without_rounds_from
from tournaments.engine.next_round import build_round, next_key
from tournaments.engine.stages import stage_of
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import RoundKey, TournamentState
from tournaments.engine.wording.messages import Refusal


def refreshed(tournament: TournamentState) -> TournamentState:
    """Pair an unedited draft again, or draw a play-off or a top cut again that has not begun."""
    if draft := untouched_draft(tournament):
        return with_draft_paired(without_rounds_from(tournament, draft), draft)
    key = tournament.current
    if key is None or not stage_of(key).is_drawn_from_standings(key.number):
        return tournament
    round_ = find_round(tournament, key)
    # Only a play-off is drawn with withdrawn teams in it, so only there can a forfeit be automatic.
    fought = [
        fight for fight in round_.fights if stage_of(key).is_bracket or not is_walkover(tournament, fight)
    ]
    if round_.state == "closed" or any(map(has_begun, fought)):
        return tournament
    earlier = without_rounds_from(tournament, key)
    standings = rank_teams(earlier)
    due = next_key(standings)
    if due is None:
        return earlier
    try:
        drawn = build_round(standings, due)
    except Refusal:
        return earlier
    return tournament if (due, drawn.teams) == (key, round_.teams) else earlier.with_round(due, drawn)


def untouched_draft(tournament: TournamentState) -> RoundKey | None:
    draft = draft_of(tournament)
    return tournament.current if draft and not draft.is_edited else None


def with_draft_paired(tournament: TournamentState, key: RoundKey) -> TournamentState:
    """A draft may fall back on the general rules, as each of its pairings then says so.

    If the round cannot be paired at all, the organiser gets the reason on trying.
    """
    for general_rules in (False, True):
        with suppress(Refusal):
            return in_state(pair_round(tournament, key, general_rules=general_rules), "draft")
    return tournament
