"""What the page without an account asks for in one step, made of the actions that every page uses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tournaments.engine import limits
from tournaments.engine.actions import entries, progress
from tournaments.engine.actions.lookup import find_round
from tournaments.engine.actions.results import correct_result
from tournaments.engine.actions.settings import change_rules
from tournaments.engine.next_round import next_key
from tournaments.engine.pairing.dutch import NoLegalRound
from tournaments.engine.results import FightResult
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.text import identity
from tournaments.engine.tournament import Fight, RoundKey, Team, TournamentState
from tournaments.engine.wording.messages import Refusal, gettext_noop

LISTED_FIELDS = ("name", "club", "rating", "title", "fide_id", "federation", "sex", "born", "members")


def too_large() -> Refusal:
    return Refusal(
        gettext_noop(
            "This page takes %(teams)s players and %(rounds)s rounds at most. Sign in for a larger event."
        ),
        teams=limits.MAX_QUICK_TEAMS,
        rounds=limits.MAX_QUICK_ROUNDS,
    )


def check_length(text: str | bytes) -> None:
    if len(text) > limits.MAX_QUICK_TEXT:
        raise too_large()


def check_limits(tournament: TournamentState) -> None:
    if len(tournament.teams) > limits.MAX_QUICK_TEAMS or tournament.planned_rounds > limits.MAX_QUICK_ROUNDS:
        raise too_large()


def without_drafts(tournament: TournamentState) -> TournamentState:
    """Only the organiser sees this page, so a draft would hide nothing from anyone."""
    if tournament.current and progress.draft_of(tournament):
        tournament = progress.publish_round(tournament, tournament.current)
    return replace(tournament, rules=replace(tournament.rules, drafts=False))


def with_results(
    tournament: TournamentState, key: RoundKey, results: Iterable[tuple[Fight, FightResult]]
) -> tuple[TournamentState, Refusal | None]:
    """A result that is refused does not take the others with it."""
    first_refusal = None
    for fight, fight_result in results:
        try:
            tournament = correct_result(tournament, key, (fight.a, fight.b), fight_result)
        except Refusal as refusal:
            first_refusal = first_refusal or refusal
    return tournament, first_refusal


def advance(tournament: TournamentState) -> TournamentState:
    """Close the running round, if there is one, and pair whatever is due."""
    key = tournament.current
    if key and find_round(tournament, key).state == "open":
        step = progress.close_round
    else:
        step = progress.pair_round
        key = next_key(rank_teams(tournament))
    if key is None:
        return tournament
    try:
        return step(tournament, key)
    except NoLegalRound:
        # Each of its pairings says that it follows the general rules.
        return step(tournament, key, general_rules=True)


def play_one_more(tournament: TournamentState) -> TournamentState:
    longer = change_rules(tournament, replace(tournament.rules, rounds=len(tournament.rounds) + 1))
    check_limits(longer)
    return advance(longer)


def end_here(tournament: TournamentState) -> TournamentState:
    """Make the present Swiss round the last, and close it."""
    shorter = change_rules(tournament, replace(tournament.rules, rounds=len(tournament.rounds)))
    return advance(shorter)


def with_list(tournament: TournamentState, listed: Sequence[Team]) -> TournamentState:
    """The list in place of the tournament's own, before round 1. Whoever stays keeps what a list cannot say."""
    places = {identity(team.name, team.club): place for place, team in enumerate(listed)}
    for team in tournament.teams:
        place = places.get(identity(team.name, team.club))
        if place is None:
            tournament = entries.remove_team(tournament, team.id)
        else:
            fields = {name: getattr(listed[place], name) for name in LISTED_FIELDS}
            tournament = entries.edit_team(tournament, team.id, **fields)
    tournament = entries.add_list(tournament, entries.not_yet_entered(tournament, listed))
    as_listed = sorted(tournament.teams, key=lambda team: places[identity(team.name, team.club)])
    return entries.seed_by_rating(replace(tournament, teams=tuple(as_listed)))
