"""FIDE's Dutch system. `pairing.dutch` does the search."""

from tournaments.engine.pairing.field import Pairing
from tournaments.engine.pairing.systems.base import PairingSystem, SeedKey
from tournaments.engine.pairing.systems.general import Halves
from tournaments.engine.rules import TITLES, Rules
from tournaments.engine.standings.levels import Standings
from tournaments.engine.text import searchable
from tournaments.engine.tournament import Team
from tournaments.engine.wording.messages import Refusal, gettext_noop


class Dutch(PairingSystem):
    key = "dutch"
    label = gettext_noop("FIDE’s Dutch system of February 2026")
    forfeits_are_meetings = False
    is_for_rated_chess = True
    rounds_before_seeds_are_fixed = 3  # Pairing numbers may be corrected until round 4 is paired.
    fallback = Halves()

    def pair(self, standings: Standings) -> Pairing:
        # Only now, so that commands for other tournaments start quickly.
        from tournaments.engine.pairing.dutch import pair_dutch

        return pair_dutch(standings.records.tournament)

    def seed_key(self, team: Team) -> SeedKey:
        title = TITLES.index(team.title) if team.title in TITLES else len(TITLES)
        return -(team.rating or 0), title, searchable(team.name)

    def check_rules(self, rules: Rules) -> None:
        if not (rules.sides and rules.avoid_repeats):
            raise Refusal(gettext_noop("FIDE pairing always balances colours and avoids repeated pairings."))
