"""What a pairing system answers for itself."""

from abc import ABC, abstractmethod

from tournaments.engine.pairing.field import Pairing
from tournaments.engine.rules import Rules
from tournaments.engine.standings.levels import Standings
from tournaments.engine.tournament import Team

SeedKey = tuple[int, int, str]


class PairingSystem(ABC):
    """One way to pair a Swiss round."""

    key: str  # the value of the setting `pairing`
    label: str

    forfeits_are_meetings = True
    needs_random_seed = False
    is_for_rated_chess = False
    rounds_before_seeds_are_fixed = 0
    fallback: "PairingSystem | None" = None  # offered when this system finds no round

    @abstractmethod
    def pair(self, standings: Standings) -> Pairing:
        """The next round, for the two or more teams that `tournament.to_pair()` gives."""

    def seed_key(self, team: Team) -> SeedKey:
        """Lower is better. Teams with the same key stay in the order entered."""
        return -(team.rating or 0), 0, ""

    def check_rules(self, rules: Rules) -> None:  # noqa: B027 (most systems go with any settings)
        """Refuse settings that it cannot follow."""
