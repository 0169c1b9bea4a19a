"""A tournament at one revision, with the figures that follow from it. Each is worked out once per process."""

from contextlib import suppress
from functools import cached_property
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from django.db import transaction

from tournaments.engine.next_round import is_final
from tournaments.engine.publishing import published
from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.text import searchable
from tournaments.engine.tournament import Team, TournamentState
from tournaments.models import Tournament
from tournaments.selectors.rows import load_state

Ranks = dict[int, int]  # by team


class _PastRanks(NamedTuple):
    basis: object  # everything that the ranks rest on
    ranks: Ranks


class Snapshot:
    def __init__(self, state: TournamentState, revision: int = 0, earlier: "Snapshot | None" = None) -> None:
        self.state = state
        self.revision = revision
        self._past_ranks: dict[int, _PastRanks] = dict(earlier._past_ranks) if earlier else {}

    @cached_property
    def public(self) -> TournamentState:
        return published(self.state)

    @cached_property
    def standings(self) -> Standings:
        return rank_teams(self.public)

    @cached_property
    def row(self) -> dict[int, Row]:
        return {row.record.team.id: row for row in self.standings.rows}

    @cached_property
    def is_final(self) -> bool:
        # The standings are needed only once nothing is running, which spares most pages their cost.
        return not self.state.is_running and is_final(self.standings)

    @property
    def winners(self) -> list[str]:
        """The names in first place, once the tournament is finished."""
        rows = self.standings.rows if self.is_final else []
        return [self.state.label[row.record.team.id] for row in rows if row.rank == 1]

    @cached_property
    def _search_texts(self) -> dict[int, str]:
        return {team.id: _search_text(team) for team in self.state.teams}

    def matching(self, query: str) -> set[int]:
        """Teams whose name, club or members hold every word, whatever the case and accents."""
        words = searchable(query[:100]).split()
        found = self._search_texts
        for word in words:
            found = {team: text for team, text in found.items() if word in text}
        return set(found)

    @cached_property
    def ranks_by_round(self) -> list[Ranks]:
        state = self.public
        if not state.rounds:
            return []
        field = [(team.id, team.rating, team.withdrawn) for team in state.teams]
        last = len(state.rounds)
        ranks = [self._ranks_after(number, field) for number in range(1, last)]
        if state.later_stages:
            # Once a later stage has its say, the standings are no longer those of the last Swiss round.
            ranks.append(self._ranks_after(last, field))
        else:
            ranks.append(_ranks(self.standings))
        return ranks

    def _ranks_after(self, number: int, field: object) -> Ranks:
        """A closed round's ranks outlast the revision, as long as nothing that they rest on has changed."""
        state = self.public
        adjustments = [each for each in state.adjustments if each.round <= number]
        basis = (state.rounds[:number], state.rules, adjustments, state.planned_rounds, field)
        known = self._past_ranks.get(number)
        if known is None or known.basis != basis:
            standings = rank_teams(state.after_round(number))
            known = _PastRanks(basis, _ranks(standings))
            self._past_ranks[number] = known
        return known.ranks


def _search_text(team: Team) -> str:
    return searchable(" ".join((team.name, team.club, *team.members)))


def _ranks(standings: Standings) -> Ranks:
    return {row.record.team.id: row.rank for row in standings.rows}


def _weight(snapshot: Snapshot) -> int:
    state = snapshot.state
    team_rounds = len(state.teams) * (len(state.rounds) + 3)
    return min(_CAPACITY, 500 + team_rounds)


_CAPACITY = 400_000  # in team-rounds, at about half a kilobyte each
_latest: LRUCache[str, Snapshot] = LRUCache(_CAPACITY, _weight)
_guard = Lock()


def remember(tournament: Tournament, state: TournamentState) -> Snapshot:
    with _guard:
        known = _latest.get(tournament.slug)
        if known and known.revision == tournament.revision:
            return known
        fresh = Snapshot(state, tournament.revision, known)
        _latest[tournament.slug] = fresh
        return fresh


def snapshot(tournament: Tournament, *, locked: bool = False) -> Snapshot:
    """The tournament at the row's revision. If a writer gets in between, the row is brought up to date."""
    with _guard:
        known = _latest.get(tournament.slug)
    if known and known.revision == tournament.revision:
        return known
    if locked:
        return remember(tournament, load_state(tournament))
    # Rows read across another's commit may not fit together. The revision tells, and the lock cures it.
    with suppress(KeyError):
        state = load_state(tournament)
        if Tournament.objects.filter(pk=tournament.pk, revision=tournament.revision).exists():
            return remember(tournament, state)
    with transaction.atomic():
        lock(tournament)
        return snapshot(tournament, locked=True)


def lock(tournament: Tournament) -> None:
    """Wait for other writers, and read the row again. On SQLite the transaction itself is the lock."""
    tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update())
