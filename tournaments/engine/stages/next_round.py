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
from tournaments.engine.tournament import Bye, Cause, Event, Fight, Round, RoundKey
from tournaments.engine.wording.messages import Refusal, gettext_noop


def next_key(table: Standings) -> RoundKey | None:
    """The round that follows once the present one is closed, or None if the event then ends."""
    event = table.ledger.event
    if len(event.rounds) < event.planned_rounds:
        return RoundKey("rounds", len(event.rounds) + 1)
    if event.cut:
        return RoundKey("cut", len(event.cut) + 1) if len(event.cut) < bracket_depth(event.cut) else None
    if table.critical_ties:
        return RoundKey("playoffs", len(event.playoffs) + 1)
    return RoundKey("cut", 1) if len(_qualified(table)) >= 2 else None


def is_final(table: Standings) -> bool:
    return not table.ledger.event.is_running and next_key(table) is None


def build_round(table: Standings, key: RoundKey, *, general_rules: bool = False) -> Round:
    event = table.ledger.event
    if key.stage == "rounds":
        return _swiss_round(table, general_rules)
    if key.stage == "playoffs":
        round_ = _playoff(table)
    elif event.cut:
        round_ = following_round(event.cut, event.rules.third_place)
    else:
        round_ = opening_round(_qualified(table))
    return round_._replace(fights=tuple(forfeited(event, key, fight) for fight in round_.fights))


def forfeited(event: Event, key: RoundKey, fight: Fight) -> Fight:
    """After the Swiss rounds, a team that has withdrawn forfeits whatever it is drawn to fight."""
    a_gone, b_gone = event.team[fight.a].withdrawn, event.team[fight.b].withdrawn
    if fight.result or not (a_gone or b_gone):
        return fight
    if a_gone and b_gone and key.stage == "playoffs":
        return fight._replace(result="neither", forfeit=True)
    return fight._replace(result="a" if b_gone else "b", forfeit=True)


def _qualified(table: Standings) -> list[int]:
    event = table.ledger.event
    return [team for team in table.swiss_order if not event.team[team].withdrawn][: event.rules.top_cut]


def _playoff(table: Standings) -> Round:
    if (level := max(map(len, table.critical_ties))) > MAX_PLAYOFF_TEAMS:
        raise Refusal(
            gettext_noop("%(count)s are level, too many to play off. Add a round, or share the places."),
            count=level,
        )
    pairs = [pair for group in table.critical_ties for pair in combinations(group, 2)]
    return Round(tuple(Fight(a, b, number) for number, (a, b) in enumerate(pairs, 1)), (), "open")


def _swiss_round(table: Standings, general_rules: bool) -> Round:
    event = table.ledger.event
    number = len(event.rounds) + 1
    present = {team.id for team in event.to_pair()}
    if len(present) < 2:
        raise Refusal(
            gettext_noop(
                "Round %(number)s needs at least two who are present, and has %(count)s. "
                "Add or reinstate someone, or lower the number of rounds in the settings."
            ),
            number=number,
            count=len(present),
        )
    dutch = event.rules.pairing == "dutch"
    if dutch and not general_rules:
        from tournaments.engine.pairing.dutch import pair_dutch

        pairing = pair_dutch(event)
    else:
        entrants = [Entrant.from_record(row.record) for row in table.rows if row.record.team.id in present]
        apart = [group.teams for group in event.apart if group.holds_in(number)]
        rules = replace(event.rules, clubs_apart=event.rules.keeps_clubs_apart(number))
        pairing = pair_field(Field(entrants, rules, number, event.planned_rounds, apart))

    byes = [] if pairing.bye is None else [Bye(pairing.bye)]
    byes += [
        Bye(team.id, absence.kind)
        for team in event.teams
        for absence in team.absences
        # A draft holds on to the absence of a withdrawn team, which may yet be reinstated.
        if absence.round == number and (event.rules.drafts or not team.withdrawn)
    ]
    round_ = Round(_at_tables(event, pairing), tuple(byes), "draft" if event.rules.drafts else "open")
    refuse_impossible(event, round_, expected=present)
    cause: Cause | None = "general" if dutch and general_rules else None
    return annotated(round_, Past(table.ledger, table.ledger.rounds), cause)


def _at_tables(event: Event, pairing: Pairing) -> tuple[Fight, ...]:
    """Pinned teams take their tables, the higher fight first; the others fill the rest in order."""
    pinned: dict[int, tuple[int, int]] = {}
    others = []
    for a, b in pairing.pairs:
        wishes = (event.team[a].table, event.team[b].table)
        if table := next((wish for wish in wishes if wish and wish not in pinned), None):
            pinned[table] = (a, b)
        else:
            others.append((a, b))
    free = (table for table in count(1) if table not in pinned)
    seated = pinned | dict(zip(free, others, strict=False))
    return tuple([Fight(a, b, table) for table, (a, b) in sorted(seated.items())])
