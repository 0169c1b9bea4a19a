"""A team's members keep their ids through changes of name and order, and so keep their records."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import count

from tournaments.engine.tournament import VACANT, Fight, Fighter, Team, TournamentState


def member_named(team: Team, name: str) -> int:
    """The id of the first member of that name, or 0."""
    return next((number for number, known in team.member.items() if known == name), 0)


def fighters_of(team: Team) -> list[Fighter]:
    """An entry without members fights for itself."""
    members = [Fighter(name, number) for number, name in team.member.items()]
    return members or [Fighter(team.name)]


def with_members(team: Team, names: Sequence[str], *, corrections: bool = True) -> Team:
    """A name that stays keeps its id wherever it moves to.

    With `corrections`, so does one that is changed on its line. Any other name is a new member.
    """
    leaving = team.member
    kept: dict[int, int] = {}  # ids by their place in the new list
    for place, name in enumerate(names):
        same = next((number for number, known in leaving.items() if known == name), None)
        if same is not None:
            kept[place] = same
            del leaving[same]
    if corrections:
        kept |= _corrected(team, names, kept)

    highest = max([team.retired_member_id, *team.member])
    fresh = count(highest + 1)
    ids = tuple(kept.get(place) or next(fresh) for place in range(len(names)))
    staying = set(kept.values())
    retired = max([team.retired_member_id, *(team.member.keys() - staying)])
    is_plain = ids == tuple(range(1, len(ids) + 1))
    return team._replace(members=tuple(names), member_ids=() if is_plain else ids, retired_member_id=retired)


def _corrected(team: Team, names: Sequence[str], kept: dict[int, int]) -> dict[int, int]:
    """Where the two lists differ, the names that have gone are matched with those that took their lines."""
    old_ids = team.member_ids or range(1, len(team.members) + 1)
    gone = team.member.keys() - kept.values()
    found: dict[int, int] = {}
    for kind, old_start, old_end, start, end in SequenceMatcher(a=team.members, b=names).get_opcodes():
        if kind != "replace":
            continue
        for number, place in zip(old_ids[old_start:old_end], range(start, end), strict=False):
            if number in gone and place not in kept and names[place] != VACANT:
                found[place] = number
    return found


def with_sheets_renamed(tournament: TournamentState, earlier: TournamentState) -> TournamentState:
    """Bring the names on the score sheets up to date. `earlier` has the teams as the sheets knew them."""
    renamed = set()
    for team in tournament.teams:
        was = earlier.team.get(team.id, team)
        if (was.name, was.members) != (team.name, team.members):
            renamed.add(team.id)
    if not renamed:
        return tournament

    def renewed(fighter: Fighter, team: int) -> Fighter:
        if team not in renamed:
            return fighter
        if fighter == Fighter(earlier.team[team].name):
            return Fighter(tournament.team[team].name)
        names = tournament.team[team].member
        return fighter._replace(name=names.get(fighter.member, fighter.name))

    def with_names(fight: Fight) -> Fight:
        if not fight.bouts or renamed.isdisjoint((fight.a, fight.b)):
            return fight
        bouts = []
        for bout in fight.bouts:
            a, b = bout.fighters
            bouts.append(bout.with_fighters(renewed(a, fight.a), renewed(b, fight.b)))
        return fight._replace(bouts=tuple(bouts))

    result = tournament
    for stage in tournament.stages:
        rounds = []
        for round_ in tournament.stage(stage):
            fights = tuple(map(with_names, round_.fights))
            rounds.append(round_._replace(fights=fights))
        result = result.with_stage(stage, tuple(rounds))
    return result
