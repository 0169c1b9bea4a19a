"""What the page without an account asks for in one step, made of the actions that every page uses."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tournaments.engine import limits
from tournaments.engine.actions import entries, progress
from tournaments.engine.actions.lookup import find_round
from tournaments.engine.actions.results import correct_result
from tournaments.engine.actions.settings import change_rules
from tournaments.engine.pairing.dutch import NoLegalRound
from tournaments.engine.results import Verdict
from tournaments.engine.stages.next_round import next_key
from tournaments.engine.standings.table import standings
from tournaments.engine.text import identity
from tournaments.engine.tournament import Event, Fight, RoundKey, Team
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


def check_limits(event: Event) -> None:
    if len(event.teams) > limits.MAX_QUICK_TEAMS or event.planned_rounds > limits.MAX_QUICK_ROUNDS:
        raise too_large()


def without_drafts(event: Event) -> Event:
    """Only the organiser sees this page, so a draft would hide nothing from anyone."""
    if event.current and progress.draft_of(event):
        event = progress.publish_round(event, event.current)
    return replace(event, rules=replace(event.rules, drafts=False))


def with_results(
    event: Event, key: RoundKey, results: Iterable[tuple[Fight, Verdict]]
) -> tuple[Event, Refusal | None]:
    """A result that is refused does not take the others with it."""
    first_refusal = None
    for fight, verdict in results:
        try:
            event = correct_result(event, key, (fight.a, fight.b), verdict)
        except Refusal as refusal:
            first_refusal = first_refusal or refusal
    return event, first_refusal


def advance(event: Event) -> Event:
    """Close the running round, if there is one, and pair whatever is due."""
    key = event.current
    if key and find_round(event, key).state == "open":
        step = progress.close_round
    else:
        step = progress.pair_round
        key = next_key(standings(event))
    if key is None:
        return event
    try:
        return step(event, key)
    except NoLegalRound:
        # Each of its pairings says that it follows the general rules.
        return step(event, key, general_rules=True)


def play_one_more(event: Event) -> Event:
    longer = change_rules(event, replace(event.rules, rounds=len(event.rounds) + 1))
    check_limits(longer)
    return advance(longer)


def end_here(event: Event) -> Event:
    """Make the present Swiss round the last, and close it."""
    shorter = change_rules(event, replace(event.rules, rounds=len(event.rounds)))
    return advance(shorter)


def with_list(event: Event, listed: Sequence[Team]) -> Event:
    """The list in place of the event's own, before round 1. Whoever stays keeps what a list cannot say."""
    places = {identity(team.name, team.club): place for place, team in enumerate(listed)}
    for team in event.teams:
        place = places.get(identity(team.name, team.club))
        if place is None:
            event = entries.remove_team(event, team.id)
        else:
            fields = {name: getattr(listed[place], name) for name in LISTED_FIELDS}
            event = entries.edit_team(event, team.id, **fields)
    event = entries.add_list(event, entries.not_yet_entered(event, listed))
    as_listed = sorted(event.teams, key=lambda team: places[identity(team.name, team.club)])
    return entries.seed_by_rating(replace(event, teams=tuple(as_listed)))
