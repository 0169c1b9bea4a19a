"""A list laid over the entries: who is new, who is there already, and what the list adds to them.

`plan_merge` goes down the list and changes nothing. A line with the name and club of an entry updates that
entry. Any other is compared with the entries and with the new lines above it. If it only looks like one of
them, the organiser is asked, and it counts as new until the answer is "the same". `apply_merge` then carries
the plan out in one step.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from tournaments.engine.actions import entries
from tournaments.engine.actions.entries import add_list, edited_team, may_reorder
from tournaments.engine.lookalikes import Crowd, Lookalike
from tournaments.engine.members import with_sheets_renamed
from tournaments.engine.rules import ByeKind
from tournaments.engine.seeding import slotted_in
from tournaments.engine.text import identity
from tournaments.engine.tournament import Team, TournamentState

LISTED_FIELDS = ("name", "club", "rating", "members", "title", "fide_id", "federation", "sex", "born")


@dataclass
class Merge:
    new: dict[int, Team] = field(default_factory=dict)  # by line
    known: dict[int, int] = field(default_factory=dict)  # the entry that each other line means
    updated: dict[int, Team] = field(default_factory=dict)  # by id, only those that change
    # Each pair with its answer: True for one person, False for two, None while nobody has said.
    lookalikes: list[tuple[Lookalike, bool | None]] = field(default_factory=list)


def plan_merge(
    tournament: TournamentState,
    listed: Sequence[Team],
    answers: Mapping[str, bool],
    *,
    overwrite: bool = False,
) -> Merge:
    """The ids of `listed` are lines, and `answers` go by the keys of lookalikes.

    A list fills in what an entry lacks, and replaces what it has only with `overwrite`.
    """
    merge = Merge()
    entered = {identity(team.name, team.club): team for team in tournament.teams}
    crowd = Crowd(tournament.teams)
    recognised = _names_of_the_same_list(tournament, listed)

    def update(entry: Team, team: Team) -> None:
        merge.known[team.id] = entry.id
        after = _merged(merge.updated.get(entry.id, entry), team, overwrite)
        if after != entry:
            merge.updated[entry.id] = after

    for team in listed:
        entry = entered.get(identity(team.name, team.club))
        if entry:
            update(entry, team)
            continue
        pair = crowd.lookalike_of(team)
        is_same = None
        if pair:
            name = team.name.casefold()
            is_recognised = name in recognised and name == pair.other.name.casefold()
            is_same = answers.get(pair.key)
            if is_same is None and is_recognised:
                is_same = True
            merge.lookalikes.append((pair, is_same))
        if not (pair and is_same):
            merge.new[team.id] = team
            crowd.add(team)
        elif pair.is_entered:
            update(pair.other, team)
        else:
            merge.new[pair.other.id] = _merged(merge.new[pair.other.id], team, overwrite=False)
    return merge


def apply_merge(tournament: TournamentState, merge: Merge, missed: ByeKind = "zero") -> TournamentState:
    if not merge.new and not merge.updated:
        return tournament
    rules = replace(tournament.rules, team_size=team_size_after(tournament, merge))
    updated = _with_updates(replace(tournament, rules=rules), merge.updated)
    # This also checks the whole field and pairs a draft again, once for all the changes.
    return add_list(updated, list(merge.new.values()), missed)


def team_size_after(tournament: TournamentState, merge: Merge) -> int:
    """As in `add_list`, whether the first members come with new entries or for those already there."""
    return entries.team_size_after(tournament, [*merge.new.values(), *merge.updated.values()])


def _names_of_the_same_list(tournament: TournamentState, listed: Sequence[Team]) -> set[str]:
    """When most of a list is entered already, it is that list again, and a club more or less is no doubt.

    That holds for the names that stand once in the list and once in the tournament.
    """
    in_list = Counter(team.name.casefold() for team in listed)
    in_tournament = Counter(team.name.casefold() for team in tournament.teams)
    shared = {name for name, count in in_list.items() if count == in_tournament[name] == 1}
    is_most_of_the_list = len(shared) > 1 and 2 * len(shared) > len(listed)
    return shared if is_most_of_the_list else set()


def _merged(entry: Team, listed: Team, overwrite: bool) -> Team:
    """An empty cell never takes anything away."""
    given = {}
    for name in LISTED_FIELDS:
        value = getattr(listed, name)
        if value and (overwrite or not getattr(entry, name)):
            given[name] = value
    return entry._replace(**given)


def _with_updates(tournament: TournamentState, updated: Mapping[int, Team]) -> TournamentState:
    """What `edit_team` would make of each in turn, without going through the whole field every time."""
    staying, moving = [], []
    reseeds = may_reorder(tournament)
    for before in tournament.teams:
        after = _edited(before, updated[before.id]) if before.id in updated else before
        if reseeds and (after.rating, after.title) != (before.rating, before.title):
            moving.append(after)
        else:
            staying.append(after)
    edited = replace(tournament, teams=slotted_in(staying, moving, tournament.rules))
    return with_sheets_renamed(edited, tournament)


def _edited(before: Team, after: Team) -> Team:
    changes = {name: getattr(after, name) for name in LISTED_FIELDS}
    # Another name in a position may be a substitute, who must not inherit the bouts already fought.
    return edited_team(before, changes, corrections=False)
