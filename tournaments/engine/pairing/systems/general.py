"""The three patterns of the general rules. `pairing.general` does the search."""

from dataclasses import replace

from tournaments.engine.pairing.field import Entrant, Field, Pairing
from tournaments.engine.pairing.general import pair_field
from tournaments.engine.pairing.systems.base import PairingSystem
from tournaments.engine.standings.levels import Standings
from tournaments.engine.wording.messages import gettext_noop


class _GeneralRules(PairingSystem):
    def pair(self, standings: Standings) -> Pairing:
        tournament = standings.records.tournament
        number = len(tournament.rounds) + 1
        present = {team.id for team in tournament.to_pair()}
        records = [row.record for row in standings.rows if row.record.team.id in present]
        clubs_apart = tournament.rules.keeps_clubs_apart(number)
        field = Field(
            entrants=[Entrant.from_record(record) for record in records],
            rules=replace(tournament.rules, pairing=self.key, clubs_apart=clubs_apart),
            round=number,
            planned_rounds=tournament.planned_rounds,
            apart=[group.teams for group in tournament.apart if group.holds_in(number)],
        )
        return pair_field(field)


class Neighbours(_GeneralRules):
    key = "neighbours"
    label = gettext_noop("Neighbours: 1–2, 3–4 within each score group")


class Halves(_GeneralRules):
    key = "halves"
    label = gettext_noop("Halves: the top half of each score group meets its bottom half")


class AtRandom(_GeneralRules):
    key = "random"
    label = gettext_noop("At random within each score group")
    needs_random_seed = True
