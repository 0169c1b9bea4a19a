"""What a change was about. A form names the topics that it relies on, and asks when one has changed."""

from collections.abc import Iterator

from tournaments.engine.tournament import Round, TournamentState

ROUNDS = "rounds"  # which there are, their states, and who has which place in them
RESULTS = "results"
ENTRIES = "entries"  # who is entered, present and seeded where
RULES = "rules"
REGISTRATIONS = "registrations"
LINKS = "links"


def team_topic(team: int) -> str:
    """Its details, absences, penalties and wishes."""
    return f"team {team}"


def fight_topic(team: int) -> str:
    """The result or the score sheet of a fight of that team."""
    return f"fight of {team}"


def topics_of_change(before: TournamentState, after: TournamentState) -> list[str]:
    topics = {*_about_rounds(before, after), *_about_teams(before, after)}
    if (before.name, before.rules, before.details) != (after.name, after.rules, after.details):
        topics.add(RULES)
    return sorted(topics)


def _about_rounds(before: TournamentState, after: TournamentState) -> Iterator[str]:
    old_rounds, new_rounds = dict(before.all_rounds()), dict(after.all_rounds())
    if old_rounds.keys() != new_rounds.keys():
        yield ROUNDS
    for key in old_rounds.keys() & new_rounds.keys():
        if old_rounds[key] is not new_rounds[key]:
            yield from _about_round(old_rounds[key], new_rounds[key])


def _about_round(old: Round, new: Round) -> Iterator[str]:
    if (old.state, old.byes, len(old.fights)) != (new.state, new.byes, len(new.fights)):
        yield ROUNDS
    for was, fight in zip(old.fights, new.fights, strict=False):
        if was == fight:
            continue
        if (was.a, was.b, was.table) == (fight.a, fight.b, fight.table):
            yield from (RESULTS, fight_topic(fight.a), fight_topic(fight.b))
        else:
            yield ROUNDS


def _about_teams(before: TournamentState, after: TournamentState) -> Iterator[str]:
    if before.teams != after.teams:
        yield ENTRIES
        for team in after.teams:
            if before.team.get(team.id, team) != team:
                yield team_topic(team.id)
    for adjustment in set(before.adjustments) ^ set(after.adjustments):
        yield team_topic(adjustment.team)
    for group in set(before.apart) ^ set(after.apart):
        yield from map(team_topic, group.teams)
