"""What comes next in an event: a Swiss round, a play-off or a round of the top cut."""

from dataclasses import replace
from itertools import combinations, count

from tournaments.engine.checks.rounds import refuse_impossible
from tournaments.engine.limits import MAX_PLAYOFF_TEAMS
from tournaments.engine.pairing.field import Entrant, Field, Pairing
from tournaments.engine.pairing.general import pair_field
from tournaments.engine.pairing.reasons import Past, annotated
from tournaments.engine.stages.bracket import bracket_depth, following_round, opening_round
from tournaments.engine.standings.table import Standings
from tournaments.engine.tournament import Bye, Cause, Fight, Round, RoundKey, TournamentState
from tournaments.engine.wording.messages import Refusal, gettext_noop


def next_key(standings: Standings) -> RoundKey | None:
    """The round that follows once the present one is closed, or None if the event then ends."""
    tournament = standings.records.tournament
    if len(tournament.rounds) < tournament.planned_rounds:
        return RoundKey("rounds", len(tournament.rounds) + 1)
    if tournament.cut:
        return (
            RoundKey("cut", len(tournament.cut) + 1)
            if len(tournament.cut) < bracket_depth(tournament.cut)
            else None
        )
    if standings.critical_ties:
        return RoundKey("playoffs", len(tournament.playoffs) + 1)
    return RoundKey("cut", 1) if len(_qualified(standings)) >= 2 else None


def is_final(standings: Standings) -> bool:
    return not standings.records.tournament.is_running and next_key(standings) is None


def build_round(standings: Standings, key: RoundKey, *, general_rules: bool = False) -> Round:
    tournament = standings.records.tournament
    if key.stage == "rounds":
        return _swiss_round(standings, general_rules)
    if key.stage == "playoffs":
        round_ = _playoff(standings)
    elif tournament.cut:
        round_ = following_round(tournament.cut, tournament.rules.third_place)
    else:
        round_ = opening_round(_qualified(standings))
    return round_._replace(fights=tuple(forfeited(tournament, key, fight) for fight in round_.fights))


def forfeited(tournament: TournamentState, key: RoundKey, fight: Fight) -> Fight:
    """After the Swiss rounds, a team that has withdrawn forfeits whatever it is drawn to fight."""
    a_gone, b_gone = tournament.team[fight.a].withdrawn, tournament.team[fight.b].withdrawn
    if fight.result or not (a_gone or b_gone):
        return fight
    if a_gone and b_gone and key.stage == "playoffs":
        return fight._replace(result="neither", forfeit=True)
    return fight._replace(result="a" if b_gone else "b", forfeit=True)


def _qualified(standings: Standings) -> list[int]:
    tournament = standings.records.tournament
    return [team for team in standings.swiss_order if not tournament.team[team].withdrawn][
        : tournament.rules.top_cut
    ]


def _playoff(standings: Standings) -> Round:
    if (level := max(map(len, standings.critical_ties))) > MAX_PLAYOFF_TEAMS:
        raise Refusal(
            gettext_noop("%(count)s are level, too many to play off. Add a round, or share the places."),
            count=level,
        )
    pairs = [pair for group in standings.critical_ties for pair in combinations(group, 2)]
    return Round(tuple(Fight(a, b, number) for number, (a, b) in enumerate(pairs, 1)), (), "open")


def _swiss_round(standings: Standings, general_rules: bool) -> Round:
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
    dutch = tournament.rules.pairing == "dutch"
    if dutch and not general_rules:
        from tournaments.engine.pairing.dutch import pair_dutch

        pairing = pair_dutch(tournament)
    else:
        entrants = [
            Entrant.from_record(row.record) for row in standings.rows if row.record.team.id in present
        ]
        apart = [group.teams for group in tournament.apart if group.holds_in(number)]
        rules = replace(tournament.rules, clubs_apart=tournament.rules.keeps_clubs_apart(number))
        pairing = pair_field(Field(entrants, rules, number, tournament.planned_rounds, apart))

    byes = [] if pairing.bye is None else [Bye(pairing.bye)]
    byes += [
        Bye(team.id, absence.kind)
        for team in tournament.teams
        for absence in team.absences
        # A draft holds on to the absence of a withdrawn team, which may yet be reinstated.
        if absence.round == number and (tournament.rules.drafts or not team.withdrawn)
    ]
    round_ = Round(
        _at_tables(tournament, pairing), tuple(byes), "draft" if tournament.rules.drafts else "open"
    )
    refuse_impossible(tournament, round_, expected=present)
    cause: Cause | None = "general" if dutch and general_rules else None
    return annotated(round_, Past(standings.records, standings.records.rounds), cause)


def _at_tables(tournament: TournamentState, pairing: Pairing) -> tuple[Fight, ...]:
    """Pinned teams take their tables, the higher fight first; the others fill the rest in order."""
    pinned: dict[int, tuple[int, int]] = {}
    others = []
    for a, b in pairing.pairs:
        wishes = (tournament.team[a].table, tournament.team[b].table)
        if table := next((wish for wish in wishes if wish and wish not in pinned), None):
            pinned[table] = (a, b)
        else:
            others.append((a, b))
    free = (table for table in count(1) if table not in pinned)
    seated = pinned | dict(zip(free, others, strict=False))
    return tuple([Fight(a, b, table) for table, (a, b) in sorted(seated.items())])
