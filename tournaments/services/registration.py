"""Entries that people send in themselves."""

from collections.abc import Sequence

from tournaments.engine import topics
from tournaments.engine.actions.entries import add_list, edit_team, not_yet_entered
from tournaments.engine.checks.tournament import check_range, clean_team
from tournaments.engine.limits import MAX_TEAMS
from tournaments.engine.stages import stage_of
from tournaments.engine.text import identity, searchable
from tournaments.engine.tournament import Team, TournamentState
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.models import Link, Tournament
from tournaments.selectors.snapshots import Snapshot, snapshot
from tournaments.services.changes import editing

CLOSED = gettext_noop("Registration is closed: there are no more rounds to join.")


def free_places(tournament: Tournament, state: TournamentState) -> int:
    """The first so many registrations have a place once approved; the rest are the waiting list."""
    return max(0, (tournament.registration_cap or MAX_TEAMS) - state.remaining)


def is_closed(seen: Snapshot) -> bool:
    """Once the Swiss rounds are over, a newcomer could no longer be paired."""
    key = seen.state.current
    return seen.is_final or (key is not None and not stage_of(key).takes_latecomers)


def open_registration(tournament: Tournament, actor: str, cap: int | None) -> None:
    check_range(gettext_noop("Places"), cap, 2, MAX_TEAMS)
    with editing(tournament, actor) as edit:
        edit.tournament.registration_cap = cap
        edit.tournament.links.get_or_create(kind=Link.Kind.REGISTRATION, revoked=False)
        edit.note(gettext_noop("Registration is open. Places: %(cap)s."), cap=cap or "–")


def register(tournament: Tournament, team: Team) -> int:
    """The place on the waiting list, or 0 for an entry that only needs approval."""
    team = clean_team(team)
    with editing(tournament, team.name) as edit:
        if is_closed(snapshot(edit.tournament, locked=True)):
            raise Refusal(CLOSED)
        ahead = [identity(*who) for who in edit.tournament.registrations.values_list("name", "club")]
        if identity(team.name, team.club) in ahead or not not_yet_entered(edit.state, [team]):
            raise Refusal(gettext_noop("%(name)s is already registered."), name=team.name)
        if len(ahead) >= MAX_TEAMS:
            raise Refusal(gettext_noop("The waiting list is full."))
        edit.tournament.registrations.create(
            name=team.name, club=team.club, rating=team.rating, members=team.members
        )
        edit.topics.append(topics.REGISTRATIONS)
        edit.note(gettext_noop("%(name)s registered."), name=team.name)
    return max(0, len(ahead) + 1 - free_places(tournament, edit.state))


def approve_registrations(tournament: Tournament, actor: str, chosen: int | None) -> None:
    """One, even from the waiting list; or with None, all that have a place."""
    with editing(tournament, actor) as edit:
        waiting = edit.tournament.registrations.all()
        approved = list(
            waiting.filter(pk=chosen) if chosen else waiting[: free_places(edit.tournament, edit.state)]
        )
        teams = [
            Team(id=0, name=each.name, club=each.club, rating=each.rating, members=tuple(each.members))
            for each in approved
        ]
        edit.state = add_list(_with_known_merged(edit.state, teams), not_yet_entered(edit.state, teams))
        waiting.filter(pk__in=[each.pk for each in approved]).delete()
        edit.touch()


def _with_known_merged(state: TournamentState, registered: Sequence[Team]) -> TournamentState:
    """A name that the organiser has entered meanwhile gains the members and the rating that it lacks."""
    entered = {identity(team.name, team.club): team for team in state.teams}
    for team in registered:
        if known := entered.get(identity(team.name, team.club)):
            listed = set(map(searchable, known.members))
            members = (*known.members, *(name for name in team.members if searchable(name) not in listed))
            state = edit_team(state, known.id, members=members, rating=known.rating or team.rating)
    return state


def decline_registration(tournament: Tournament, actor: str, chosen: int) -> None:
    with editing(tournament, actor) as edit:
        for registration in edit.tournament.registrations.filter(pk=chosen):
            edit.note(gettext_noop("The registration of %(name)s was declined."), name=registration.name)
            registration.delete()
