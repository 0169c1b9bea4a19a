"""The list of teams: adding, changing, ordering and removing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random
from statistics import multimode
from typing import Any

from tournaments.engine.actions.lookup import find_team
from tournaments.engine.actions.progress import without_rounds_from
from tournaments.engine.actions.refreshing import refreshed, untouched_draft, with_draft_paired
from tournaments.engine.checks.tournament import check_field, check_range, clean_team
from tournaments.engine.limits import MAX_TEAM_ID, MAX_TEAM_SIZE
from tournaments.engine.members import with_members, with_sheets_renamed
from tournaments.engine.rules import ByeKind
from tournaments.engine.seeding import seeded, slotted_in
from tournaments.engine.text import identity
from tournaments.engine.tournament import Bye, Event, Team
from tournaments.engine.wording.messages import Refusal, gettext_noop


def not_yet_entered(event: Event, teams: Iterable[Team]) -> list[Team]:
    entered = {identity(team.name, team.club) for team in event.teams}
    return [team for team in teams if identity(team.name, team.club) not in entered]


def add_teams(event: Event, teams: Sequence[Team], missed: ByeKind = "zero") -> Event:
    """Newcomers get fresh ids, and `missed` for each round that is already published."""
    if missed == "pairing":
        raise Refusal(gettext_noop("A missed round is worth nothing, a draw or a win."))
    first = max([event.retired_id, *event.team]) + 1
    check_range("id", first + len(teams), 1, MAX_TEAM_ID)
    newcomers = [clean_team(team._replace(id=number)) for number, team in enumerate(teams, first)]
    everyone = slotted_in(event.teams, newcomers, event.rules)
    check_field(everyone)
    byes = () if missed == "zero" else tuple(Bye(team.id, missed, late=True) for team in newcomers)
    rounds = tuple(
        r if r.state == "draft" or not byes else r._replace(byes=r.byes + byes) for r in event.rounds
    )
    return refreshed(replace(event, teams=everyone, rounds=rounds))


def add_list(event: Event, teams: Sequence[Team], missed: ByeKind = "zero") -> Event:
    """As `add_teams`, and the first list that names members also gives the team size."""
    size = team_size_after(event, teams)
    if size != event.rules.team_size:
        event = replace(event, rules=replace(event.rules, team_size=size))
    return add_teams(event, teams, missed)


def team_size_after(event: Event, listed: Iterable[Team]) -> int:
    has_members = any(len(team.members) > 1 for team in event.teams)
    if has_members or event.published_rounds or event.rules.team_size > 1 or event.rules.scoring == "games":
        return event.rules.team_size
    return listed_team_size(listed)


def listed_team_size(teams: Iterable[Team]) -> int:
    """The commonest number of members, since some teams bring reserves and some are short."""
    sizes = [len(team.members) for team in teams if team.members]
    commonest = min(multimode(sizes), default=1)
    return min(commonest, MAX_TEAM_SIZE)


def edit_team(event: Event, team: int, *, corrections: bool = True, **fields: Any) -> Event:
    """Until play begins, a new rating also gives a new seed. For `corrections`, see `with_members`."""
    before = find_team(event, team)
    after = edited_team(before, fields, corrections=corrections)
    if after == before:
        return event
    edited = event.with_team(after)
    check_field(edited.teams)
    if (after.rating, after.title) != (before.rating, before.title) and may_reorder(event):
        others = [each for each in event.teams if each.id != team]
        edited = replace(event, teams=slotted_in(others, [after], event.rules))
    return refreshed(with_sheets_renamed(edited, event))


def edited_team(team: Team, fields: Mapping[str, Any], *, corrections: bool = True) -> Team:
    typed = clean_team(team._replace(member_ids=(), **fields))
    with_old_members = typed._replace(members=team.members, member_ids=team.member_ids)
    if typed.members == team.members:
        return with_old_members
    return with_members(with_old_members, typed.members, corrections=corrections)


def may_reorder(event: Event) -> bool:
    # FIDE allows pairing numbers to be corrected until round 4 is paired.
    return event.published_rounds <= (3 if event.rules.pairing == "dutch" else 0)


def _reordered(event: Event, teams: Iterable[Team]) -> Event:
    if not may_reorder(event):
        raise Refusal(gettext_noop("The seed order is fixed once play has begun."))
    return refreshed(replace(event, teams=tuple(teams)))


def move_team(event: Event, team: int, seed: int) -> Event:
    others = [each for each in event.teams if each.id != team]
    others.insert(max(seed, 1) - 1, find_team(event, team))
    return _reordered(event, others)


def shuffle_teams(event: Event, seed: int) -> Event:
    return _reordered(event, Random(seed).sample(event.teams, len(event.teams)))


def seed_by_rating(event: Event) -> Event:
    return _reordered(event, seeded(event.teams, event.rules))


def remove_team(event: Event, team: int) -> Event:
    """Only for a team that has never been paired. Any other is withdrawn, so that its results stand."""
    leaver = find_team(event, team)
    if draft := untouched_draft(event):
        without_draft = remove_team(without_rounds_from(event, draft), team)
        return with_draft_paired(without_draft, draft)
    for key, round_ in event.all_rounds():
        if team in (round_.teams if key.stage == "cut" else round_.fighting):
            raise Refusal(
                gettext_noop(
                    "%(name)s has been paired, and others’ results depend on that. Withdraw them instead."
                ),
                name=leaver.name,
            )

    def rest(teams: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(each for each in teams if each != team)

    above = event.teams[max(0, event.teams.index(leaver) - 1)].id
    return replace(
        event,
        teams=tuple(each for each in event.teams if each.id != team),
        rounds=tuple(r._replace(byes=tuple(bye for bye in r.byes if bye.team != team)) for r in event.rounds),
        adjustments=tuple(each for each in event.adjustments if each.team != team),
        apart=tuple(
            each._replace(teams=rest(each.teams)) for each in event.apart if len(rest(each.teams)) > 1
        ),
        virtual_points=tuple(each._replace(teams=rest(each.teams)) for each in event.virtual_points),
        baku_last=event.baku_last if event.baku_last != team else above if above != team else None,
        retired_id=max(event.retired_id, team),
    )
