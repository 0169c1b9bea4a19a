"""The Swiss rounds: nobody is knocked out, and each round pairs those on similar points."""

from functools import partial
from itertools import count

from tournaments.engine.checks.rounds import refuse_impossible
from tournaments.engine.pairing.field import Pairing
from tournaments.engine.pairing.reasons import Past, annotated
from tournaments.engine.pairing.systems import system_of
from tournaments.engine.stages.base import Stage
from tournaments.engine.standings.levels import Ranking, Standings, measure
from tournaments.engine.tournament import SWISS, Bye, Fight, Round, RoundState, TournamentState
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop


class Swiss(Stage):
    key = SWISS
    label = gettext_noop("Swiss")
    address_prefix = ""
    counts_for_points = True
    allows_draws = True
    allows_double_forfeits = True
    allows_edits = True
    takes_latecomers = True

    def is_due(self, standings: Standings) -> bool:
        tournament = standings.records.tournament
        return len(tournament.rounds) < tournament.planned_rounds

    def build_round(self, standings: Standings, *, general_rules: bool = False) -> Round:
        tournament = standings.records.tournament
        number = len(tournament.rounds) + 1
        present = {team.id for team in tournament.to_pair()}
        if len(present) < 2:
            raise Refusal(
                gettext_noop(
                    "Round %(number)s needs at least two who are present, and has %(count)s. "
                    "Add or reinstate someone, or lower the number of rounds in the settings."
                ),
                number=number,
                count=len(present),
            )
        system = system_of(tournament.rules)
        fallback = system.fallback if general_rules else None
        pairing = (fallback or system).pair(standings)

        byes = [] if pairing.bye is None else [Bye(pairing.bye)]
        byes += _announced_byes(tournament, number)
        state: RoundState = "draft" if tournament.rules.drafts else "open"
        round_ = Round(_at_tables(tournament, pairing), tuple(byes), state)
        refuse_impossible(tournament, round_, expected=present)
        past = Past(standings.records, standings.records.rounds)
        return annotated(round_, past, "general" if fallback else None)

    def rank(self, ranking: Ranking) -> None:
        ranking.split("points", lambda level: [row.record.points for row in level])
        for tie_break in ranking.records.tournament.rules.tie_breaks:
            ranking.split(tie_break, partial(measure, ranking.records, tie_break))

    def round_name(self, tournament: TournamentState, number: int) -> Message:
        return Message(gettext_noop("Round %(number)s"), number=number)

    def forfeited(self, tournament: TournamentState, fight: Fight) -> Fight:
        """Those who have withdrawn are not paired, and one who withdraws during a round may still play it."""
        return fight


def _announced_byes(tournament: TournamentState, number: int) -> list[Bye]:
    byes = []
    for team in tournament.teams:
        # A draft holds on to the absence of a withdrawn team, which may yet be reinstated.
        if team.withdrawn and not tournament.rules.drafts:
            continue
        for absence in team.absences:
            if absence.round == number:
                byes.append(Bye(team.id, absence.kind))
    return byes


def _at_tables(tournament: TournamentState, pairing: Pairing) -> tuple[Fight, ...]:
    """Pinned teams take their tables, the higher fight first; the others fill the rest in order."""
    pinned: dict[int, tuple[int, int]] = {}
    others = []
    for a, b in pairing.pairs:
        for wish in (tournament.team[a].table, tournament.team[b].table):
            if wish and wish not in pinned:
                pinned[wish] = (a, b)
                break
        else:
            others.append((a, b))
    free_tables = (table for table in count(1) if table not in pinned)
    seated = pinned | dict(zip(free_tables, others, strict=False))
    return tuple([Fight(a, b, table) for table, (a, b) in sorted(seated.items())])
