"""Changing the pairing of the running round, or of a draft, by hand."""

from collections.abc import Sequence
from itertools import count

from tournaments.engine.actions.lookup import find_round, find_team, has_begun, is_walkover
from tournaments.engine.checker import Finding, findings, refuse_impossible
from tournaments.engine.event import Bout, Bye, Event, Fight, Round, RoundKey
from tournaments.engine.ledger import Ledger
from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.engine.notes import Past, annotated
from tournaments.engine.words import fight_name


def round_findings(event: Event, key: RoundKey) -> list[Finding]:
    return findings(Ledger(event.after_round(key.number - 1)), find_round(event, key))


def _editable(event: Event, key: RoundKey) -> Round:
    round_ = find_round(event, key)
    if key.stage != "rounds" or round_.state == "closed":
        raise Refusal(gettext_noop("Only a draft or the running Swiss round can be edited."))
    return round_


def _carried_over(earlier: dict[tuple[int, int], Fight], fight: Fight) -> Fight:
    if flipped := earlier.get((fight.b, fight.a)):
        return fight._replace(bouts=tuple(Bout(bout.b, bout.a) for bout in flipped.bouts))
    return earlier.get((fight.a, fight.b), fight)._replace(table=fight.table)


def _with_edited(event: Event, key: RoundKey, fights: Sequence[Fight], byes: Sequence[Bye]) -> Event:
    """Fights that the edit leaves alone keep their table, result and note."""
    before = _editable(event, key)
    earlier = {(fight.a, fight.b): fight for fight in before.fights}
    kept = {(fight.a, fight.b) for fight in fights}
    for pair, fight in earlier.items():
        if pair not in kept and has_begun(fight) and not is_walkover(event, fight):
            raise Refusal(
                gettext_noop("%(fight)s has a result or a score sheet. Clear that first."),
                fight=fight_name(event, fight),
            )
    edited = [_carried_over(earlier, fight) for fight in fights]
    round_ = Round(tuple(sorted(edited, key=lambda fight: fight.table)), tuple(byes), before.state)
    refuse_impossible(
        event, round_, expected=[team for team in before.teams if not event.team[team].withdrawn]
    )
    for team in {*round_.fighting} - {*before.fighting} | {bye.team for bye in {*byes} - {*before.byes}}:
        if event.team[team].withdrawn:
            raise Refusal(
                gettext_noop("%(name)s has withdrawn. Reinstate them first."), name=event.team[team].name
            )
    return event.with_round(key, annotated(round_, Past(Ledger(event), key.number - 1), "manual"))


def swap_teams(event: Event, key: RoundKey, one: int, other: int) -> Event:
    """Each takes the other's place. Swapping opponents flips their sides; swapping with the bye moves it."""
    round_ = _editable(event, key)
    if find_team(event, one) == find_team(event, other):
        raise Refusal(gettext_noop("Choose two different entries."))
    turn = {one: other, other: one}
    fights = [Fight(turn.get(f.a, f.a), turn.get(f.b, f.b), f.table) for f in round_.fights]
    byes = [
        Bye(turn[bye.team]) if bye.team in turn else bye
        for bye in round_.byes
        if bye.team not in turn or (bye.kind == "pairing" and not event.team[turn[bye.team]].withdrawn)
    ]
    placed = set(Round(tuple(fights), tuple(byes)).teams)
    if not placed & turn.keys():
        raise Refusal(gettext_noop("Neither of the two is paired in this round."))
    # Whoever gives way to someone from outside the round sits it out.
    byes += [
        Bye(team, "zero", late=True) for team in turn if team not in placed and not event.team[team].withdrawn
    ]
    return _with_edited(event, key, fights, byes)


def waiting_teams(event: Event, round_: Round) -> list[int]:
    """Those who could still be given a fight in this round: the bye holder first, then latecomers."""
    fighting = set(round_.fighting)
    holders = {bye.team for bye in round_.byes if bye.kind == "pairing"}
    free = [team.id for team in event.teams if team.id not in fighting and not team.withdrawn]
    return sorted(free, key=lambda team: team not in holders)


def add_fight(event: Event, key: RoundKey, a: int, b: int) -> Event:
    """Pair two who have no fight yet, at the first free table."""
    round_ = _editable(event, key)
    taken = {fight.table for fight in round_.fights}
    fight = Fight(a, b, next(table for table in count(1) if table not in taken))
    byes = [bye for bye in round_.byes if bye.team not in (a, b)]
    return _with_edited(event, key, [*round_.fights, fight], byes)


def enter_round(
    event: Event, key: RoundKey, pairs: Sequence[tuple[int, int]], holders: Sequence[int]
) -> Event:
    """Replace the whole pairing. Pairs that stay keep their tables, and granted byes stand for those who are not named."""
    round_ = _editable(event, key)
    if len(holders) > 1:
        raise Refusal(gettext_noop("A round has one bye. Mark the others as absent."))
    named = {*holders, *(team for pair in pairs for team in pair)}
    granted = [bye for bye in round_.byes if bye.kind != "pairing" and bye.team not in named]
    entered = set(pairs)
    tables = {(fight.a, fight.b): fight.table for fight in round_.fights if (fight.a, fight.b) in entered}
    taken = set(tables.values())
    free = (table for table in count(1) if table not in taken)
    fights = [Fight(a, b, tables.get((a, b)) or next(free)) for a, b in pairs]
    bye = [next((bye for bye in round_.byes if bye[:2] == (team, "pairing")), Bye(team)) for team in holders]
    return _with_edited(event, key, fights, [*bye, *granted])
