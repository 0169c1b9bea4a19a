"""An event at one revision, with the figures that follow from it. Each is worked out once per process."""

from contextlib import suppress
from functools import cached_property
from threading import Lock

from cachetools import LRUCache
from django.db import transaction

from tournaments.engine.actions.progress import published
from tournaments.engine.next_round import is_final
from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.text import searchable
from tournaments.engine.tournament import TournamentState
from tournaments.models import Tournament
from tournaments.selectors.rows import load_state


class Snapshot:
    def __init__(self, state: TournamentState, revision: int = 0, earlier: "Snapshot | None" = None) -> None:
        self.state = state
        self.revision = revision
        self._past_ranks: dict[int, tuple[object, dict[int, int]]] = (
            dict(earlier._past_ranks) if earlier else {}
        )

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
        # The table is needed only once nothing is running, which spares most pages its cost.
        return not self.state.is_running and is_final(self.standings)

    @property
    def winners(self) -> list[str]:
        """The names in first place, once the event is finished."""
        rows = self.standings.rows if self.is_final else []
        return [self.state.label[row.record.team.id] for row in rows if row.rank == 1]

    @cached_property
    def _search_texts(self) -> dict[int, str]:
        return {
            team.id: searchable(" ".join((team.name, team.club, *team.members))) for team in self.state.teams
        }

    def matching(self, query: str) -> set[int]:
        """Teams whose name, club or members hold every word, whatever the case and accents."""
        words = searchable(query[:100]).split()
        return {team for team, text in self._search_texts.items() if all(word in text for word in words)}

    @cached_property
    def ranks_by_round(self) -> list[dict[int, int]]:
        """A closed round's ranks outlast the revision, as long as nothing that they rest on has changed."""
        state = self.public
        field = [(team.id, team.rating, team.withdrawn) for team in state.teams]
        # Once a play-off or the cut has its say, the table is no longer that of the last Swiss round.
        table_is_swiss = not state.later_stages
        past_rounds = len(state.rounds) - 1 if table_is_swiss else len(state.rounds)
        ranks = []
        for number in range(1, past_rounds + 1):
            adjustments = [each for each in state.adjustments if each.round <= number]
            basis = (state.rounds[:number], state.rules, adjustments, state.planned_rounds, field)
            known = self._past_ranks.get(number)
            if known is None or known[0] != basis:
                known = self._past_ranks[number] = (basis, _ranks(rank_teams(state.after_round(number))))
            ranks.append(known[1])
        if state.rounds and table_is_swiss:
            ranks.append(_ranks(self.standings))
        return ranks


def _ranks(standings: Standings) -> dict[int, int]:
    return {row.record.team.id: row.rank for row in standings.rows}


def _weight(snapshot: Snapshot) -> int:
    return min(_CAPACITY, 500 + len(snapshot.state.teams) * (len(snapshot.state.rounds) + 3))


_CAPACITY = 400_000  # in team-rounds, at about half a kilobyte each
_latest: LRUCache[str, Snapshot] = LRUCache(_CAPACITY, _weight)
_guard = Lock()


def remember(tournament: Tournament, state: TournamentState) -> Snapshot:
    with _guard:
        known = _latest.get(tournament.slug)
        if known and known.revision == tournament.revision:
            return known
        fresh = _latest[tournament.slug] = Snapshot(state, tournament.revision, known)
        return fresh


def snapshot(tournament: Tournament, *, locked: bool = False) -> Snapshot:
    """The event at the row's revision. If a writer gets in between, the row is brought up to date."""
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
