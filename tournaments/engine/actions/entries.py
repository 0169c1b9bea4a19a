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
from tournaments.engine.pairing.systems import system_of
from tournaments.engine.rules import ByeKind
from tournaments.engine.seeding import seeded, slotted_in
from tournaments.engine.stages import stage_of
from tournaments.engine.text import identity
from tournaments.engine.tournament import Bye, Team, TournamentState
from tournaments.engine.wording.messages import Refusal, gettext_noop


def not_yet_entered(tournament: TournamentState, teams: Iterable[Team]) -> list[Team]:
    entered = {identity(team.name, team.club) for team in tournament.teams}
    return [team for team in teams if identity(team.name, team.club) not in entered]


def add_teams(
    tournament: TournamentState, teams: Sequence[Team], missed: ByeKind = "zero"
) -> TournamentState:
    """Newcomers get fresh ids, and `missed` for each round that is already published."""
    if missed == "pairing":
        raise Refusal(gettext_noop("A missed round is worth nothing, a draw or a win."))
    first = max([tournament.retired_id, *tournament.team]) + 1
    check_range("id", first + len(teams), 1, MAX_TEAM_ID)
    newcomers = [clean_team(team._replace(id=number)) for number, team in enumerate(teams, first)]
    everyone = slotted_in(tournament.teams, newcomers, tournament.rules)
    check_field(everyone)
    byes = () if missed == "zero" else tuple(Bye(team.id, missed, late=True) for team in newcomers)
    rounds = tuple(
        r if r.state == "draft" or not byes else r._replace(byes=r.byes + byes) for r in tournament.rounds
    )
    return refreshed(replace(tournament, teams=everyone, rounds=rounds))


def add_list(tournament: TournamentState, teams: Sequence[Team], missed: ByeKind = "zero") -> TournamentState:
    """As `add_teams`, and the first list that names members also gives the team size."""
    size = team_size_after(tournament, teams)
    if size != tournament.rules.team_size:
        tournament = replace(tournament, rules=replace(tournament.rules, team_size=size))
    return add_teams(tournament, teams, missed)


def team_size_after(tournament: TournamentState, listed: Iterable[Team]) -> int:
    has_members = any(len(team.members) > 1 for team in tournament.teams)
    if (
        has_members
        or tournament.published_rounds
        or tournament.rules.team_size > 1
        or tournament.rules.scoring == "games"
    ):
        return tournament.rules.team_size
    return listed_team_size(listed)


def listed_team_size(teams: Iterable[Team]) -> int:
    """The commonest number of members, since some teams bring reserves and some are short."""
    sizes = [len(team.members) for team in teams if team.members]
    commonest = min(multimode(sizes), default=1)
    return min(commonest, MAX_TEAM_SIZE)


def edit_team(
    tournament: TournamentState, team: int, *, corrections: bool = True, **fields: Any
) -> TournamentState:
    """Until play begins, a new rating also gives a new seed. For `corrections`, see `with_members`."""
    before = find_team(tournament, team)
    after = edited_team(before, fields, corrections=corrections)
    if after == before:
        return tournament
    edited = tournament.with_team(after)
    check_field(edited.teams)
    if (after.rating, after.title) != (before.rating, before.title) and may_reorder(tournament):
        others = [each for each in tournament.teams if each.id != team]
        edited = replace(tournament, teams=slotted_in(others, [after], tournament.rules))
    return refreshed(with_sheets_renamed(edited, tournament))


def edited_team(team: Team, fields: Mapping[str, Any], *, corrections: bool = True) -> Team:
    typed = clean_team(team._replace(member_ids=(), **fields))
    with_old_members = typed._replace(members=team.members, member_ids=team.member_ids)
    if typed.members == team.members:
        return with_old_members
    return with_members(with_old_members, typed.members, corrections=corrections)


def may_reorder(tournament: TournamentState) -> bool:
    return tournament.published_rounds <= system_of(tournament.rules).rounds_before_seeds_are_fixed


def _reordered(tournament: TournamentState, teams: Iterable[Team]) -> TournamentState:
    if not may_reorder(tournament):
        raise Refusal(gettext_noop("The seed order is fixed once play has begun."))
    return refreshed(replace(tournament, teams=tuple(teams)))


def move_team(tournament: TournamentState, team: int, seed: int) -> TournamentState:
    others = [each for each in tournament.teams if each.id != team]
    others.insert(max(seed, 1) - 1, find_team(tournament, team))
    return _reordered(tournament, others)


def shuffle_teams(tournament: TournamentState, seed: int) -> TournamentState:
    return _reordered(tournament, Random(seed).sample(tournament.teams, len(tournament.teams)))


def seed_by_rating(tournament: TournamentState) -> TournamentState:
    return _reordered(tournament, seeded(tournament.teams, tournament.rules))


def remove_team(tournament: TournamentState, team: int) -> TournamentState:
    """Only for a team that has never been paired. Any other is withdrawn, so that its results stand."""
    leaver = find_team(tournament, team)
    if draft := untouched_draft(tournament):
        without_draft = remove_team(without_rounds_from(tournament, draft), team)
        return with_draft_paired(without_draft, draft)
    for key, round_ in tournament.all_rounds():
        if team in (round_.teams if stage_of(key).is_bracket else round_.fighting):
            raise Refusal(
                gettext_noop(
                    "%(name)s has been paired, and others’ results depend on that. Withdraw them instead."
                ),
                name=leaver.name,
            )

    def rest(teams: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(each for each in teams if each != team)

    above = tournament.teams[max(0, tournament.teams.index(leaver) - 1)].id
    return replace(
        tournament,
        teams=tuple(each for each in tournament.teams if each.id != team),
        rounds=tuple(
            r._replace(byes=tuple(bye for bye in r.byes if bye.team != team)) for r in tournament.rounds
        ),
        adjustments=tuple(each for each in tournament.adjustments if each.team != team),
        apart=tuple(
            each._replace(teams=rest(each.teams)) for each in tournament.apart if len(rest(each.teams)) > 1
        ),
        virtual_points=tuple(each._replace(teams=rest(each.teams)) for each in tournament.virtual_points),
        baku_last=tournament.baku_last if tournament.baku_last != team else above if above != team else None,
        retired_id=max(tournament.retired_id, team),
    )
