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
from tournaments.engine.tournament import Bye, Team, TournamentState, swiss_round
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
    tournament = replace(tournament, teams=everyone)
    if missed != "zero":
        byes = [Bye(team.id, missed, late=True) for team in newcomers]
        for number, round_ in enumerate(tournament.rounds[: tournament.published_rounds], 1):
            tournament = tournament.with_round(swiss_round(number), round_.with_byes(*byes))
    return refreshed(tournament)


def add_list(tournament: TournamentState, teams: Sequence[Team], missed: ByeKind = "zero") -> TournamentState:
    """As `add_teams`, and the first list that names members also gives the team size."""
    size = team_size_after(tournament, teams)
    if size != tournament.rules.team_size:
        tournament = replace(tournament, rules=replace(tournament.rules, team_size=size))
    return add_teams(tournament, teams, missed)


def team_size_after(tournament: TournamentState, listed: Iterable[Team]) -> int:
    rules = tournament.rules
    has_members = any(len(team.members) > 1 for team in tournament.teams)
    is_settled = has_members or tournament.published_rounds > 0 or rules.team_size > 1
    if is_settled or rules.scoring == "games":
        return rules.team_size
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

    return _without_team(tournament, team)


def _without_team(tournament: TournamentState, team: int) -> TournamentState:
    def others(teams: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(each for each in teams if each != team)

    apart = [group._replace(teams=others(group.teams)) for group in tournament.apart]
    virtual_points = [each._replace(teams=others(each.teams)) for each in tournament.virtual_points]
    return replace(
        tournament,
        teams=tuple(each for each in tournament.teams if each.id != team),
        rounds=tuple(round_.without_bye_of(team) for round_ in tournament.rounds),
        adjustments=tuple(each for each in tournament.adjustments if each.team != team),
        apart=tuple(group for group in apart if len(group.teams) > 1),
        virtual_points=tuple(virtual_points),
        baku_last=_baku_last_without(tournament, team),
        retired_id=max(tournament.retired_id, team),
    )


def _baku_last_without(tournament: TournamentState, team: int) -> int | None:
    """If it was the last of Baku's group A, the team seeded above it now is."""
    if tournament.baku_last != team:
        return tournament.baku_last
    seed = tournament.teams.index(tournament.team[team])
    return tournament.teams[seed - 1].id if seed else None
