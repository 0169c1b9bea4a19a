"""Changing the pairing of the running round, or of a draft, by hand."""

from collections.abc import Container, Iterator, Sequence
from itertools import count

from tournaments.engine.actions.lookup import find_round, find_team, has_begun, is_walkover
from tournaments.engine.checks.rounds import Finding, findings, refuse_impossible, refuse_unknown
from tournaments.engine.pairing.reasons import Past, annotated
from tournaments.engine.stages import stage_of
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.tournament import Absence, Bout, Bye, Fight, Round, RoundKey, TournamentState
from tournaments.engine.wording.labels import BYE_NAMES
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop
from tournaments.engine.wording.names import fight_name


def round_findings(tournament: TournamentState, key: RoundKey) -> list[Finding]:
    return findings(TeamRecords(tournament.after_round(key.number - 1)), find_round(tournament, key))


def new_findings(before: TournamentState, after: TournamentState, key: RoundKey) -> list[Finding]:
    """What an edit brings about, warnings first."""
    known = {finding.identity for finding in round_findings(before, key)}
    found = [finding for finding in round_findings(after, key) if finding.identity not in known]
    paired = set(find_round(after, key).paired)
    for bye in find_round(before, key).byes:
        if bye.is_absence and bye.team in paired:
            template = gettext_noop(
                "%(name)s was to miss this round (%(kind)s), and gives that up by playing."
            )
            text = Message(template, name=after.label[bye.team], kind=Message(BYE_NAMES[bye.kind]))
            found.append(Finding("absence", (bye.team,), text))
    return sorted(found, key=lambda finding: not finding.is_warning)


def _editable(tournament: TournamentState, key: RoundKey) -> Round:
    round_ = find_round(tournament, key)
    if not stage_of(key).allows_edits or round_.state == "closed":
        raise Refusal(gettext_noop("Only a draft or the running Swiss round can be edited."))
    return round_


def _carried_over(earlier: dict[tuple[int, int], Fight], fight: Fight) -> Fight:
    """A fight that stays keeps all that it had, and one whose sides are flipped keeps its line-ups."""
    flipped = earlier.get((fight.b, fight.a))
    if flipped:
        bouts = [Bout().with_fighters(*reversed(bout.fighters)) for bout in flipped.bouts]
        return fight._replace(bouts=tuple(bouts))
    return earlier.get(fight.pair, fight)._replace(table=fight.table)


def _with_edited(
    tournament: TournamentState, key: RoundKey, fights: Sequence[Fight], byes: Sequence[Bye]
) -> TournamentState:
    """Fights that the edit leaves alone keep their table, result and reason."""
    before = _editable(tournament, key)
    _refuse_lost_results(tournament, before, fights)
    earlier = {fight.pair: fight for fight in before.fights}
    edited = [_carried_over(earlier, fight) for fight in fights]
    edited.sort(key=lambda fight: fight.table)
    round_ = Round(tuple(edited), tuple(byes), before.state)

    present = [team for team in before.teams if not tournament.team[team].withdrawn]
    refuse_impossible(tournament, round_, expected=present)
    _refuse_withdrawn(tournament, before, round_)
    past = Past(TeamRecords(tournament), key.number - 1)
    changed = tournament.with_round(key, annotated(round_, past, "manual"))
    if before.state == "draft":
        return _with_absences_held(changed, key, before)
    return changed


def _refuse_lost_results(tournament: TournamentState, before: Round, fights: Sequence[Fight]) -> None:
    kept = {fight.pair for fight in fights}
    for fight in before.fights:
        if fight.pair not in kept and has_begun(fight) and not is_walkover(tournament, fight):
            raise Refusal(
                gettext_noop("%(fight)s has a result or a score sheet. Clear that first."),
                fight=fight_name(tournament, fight),
            )


def _refuse_withdrawn(tournament: TournamentState, before: Round, after: Round) -> None:
    """One who has withdrawn may stay where they were, and be given nothing new."""
    newly_fighting = set(after.fighting) - set(before.fighting)
    new_byes = set(after.byes) - set(before.byes)
    for team in newly_fighting | {bye.team for bye in new_byes}:
        if tournament.team[team].withdrawn:
            name = tournament.label[team]
            raise Refusal(gettext_noop("%(name)s has withdrawn. Reinstate them first."), name=name)


def _with_absences_held(tournament: TournamentState, key: RoundKey, before: Round) -> TournamentState:
    """An absence that an edit of a draft overrides holds again if the edit is dropped or taken back."""
    draft = find_round(tournament, key)
    for bye in before.byes:
        if bye.is_absence and bye not in draft.byes:
            tournament = tournament.with_team(
                tournament.team[bye.team].with_absences(Absence(key.number, bye.kind))
            )
    byes = []
    for bye in draft.byes:
        team = tournament.team[bye.team]
        held = dict(team.absences).get(key.number)
        if held and bye.is_left_over:
            tournament = tournament.with_team(team.without_absence(key.number))
            byes.append(Bye(team.id, held))
        else:
            byes.append(bye)
    return tournament.with_round(key, draft._replace(byes=tuple(byes)))


def swap_teams(tournament: TournamentState, key: RoundKey, one: int, other: int) -> TournamentState:
    """Each takes the other's place. Swapping opponents flips their sides; swapping with the bye moves it."""
    round_ = _editable(tournament, key)
    if find_team(tournament, one) == find_team(tournament, other):
        raise Refusal(gettext_noop("Choose two different entries."))
    partner = {one: other, other: one}
    fights = [
        Fight(partner.get(fight.a, fight.a), partner.get(fight.b, fight.b), fight.table)
        for fight in round_.fights
    ]
    byes = []
    for bye in round_.byes:
        if bye.team not in partner:
            byes.append(bye)
        elif bye.kind == "pairing" and not tournament.team[partner[bye.team]].withdrawn:
            byes.append(Bye(partner[bye.team]))
    placed = set(Round(tuple(fights), tuple(byes)).teams)
    if placed.isdisjoint(partner):
        raise Refusal(gettext_noop("Neither of the two is paired in this round."))
    # Whoever gives way to someone from outside the round is left over.
    for team in partner:
        if team not in placed and not tournament.team[team].withdrawn:
            byes.append(Bye(team, "zero", late=True))
    return _with_edited(tournament, key, fights, byes)


def waiting_teams(tournament: TournamentState, round_: Round) -> list[int]:
    """Those who are present and have no opponent: the bye holder first, then latecomers and any left over."""
    absent = {bye.team for bye in round_.byes if bye.is_absence and not bye.late}
    unavailable = absent | set(round_.fighting)
    free = [team.id for team in tournament.teams if team.id not in unavailable and not team.withdrawn]
    holder = round_.bye_holder
    return sorted(free, key=lambda team: team != holder)


def take_out(tournament: TournamentState, key: RoundKey, fight: Fight, absentee: Bye) -> TournamentState:
    """The team sits the round out in place of its fight, and its opponent is left over."""
    round_ = _editable(tournament, key)
    opponent = tournament.team[fight.opponent_of(absentee.team)]
    left_over = [] if opponent.withdrawn else [Bye(opponent.id, "zero", late=True)]
    others = tuple(each for each in round_.fights if each != fight)
    return tournament.with_round(
        key, round_._replace(fights=others, byes=(*round_.byes, absentee, *left_over))
    )


def give_bye(tournament: TournamentState, key: RoundKey, team: int) -> TournamentState:
    """To one who has no opponent."""
    round_ = _editable(tournament, key)
    if round_.bye_holder not in (None, find_team(tournament, team).id):
        raise Refusal(gettext_noop("A round has one bye. Mark the others as absent."))
    return _with_edited(tournament, key, round_.fights, [*round_.without_bye_of(team).byes, Bye(team)])


def pair_waiting(tournament: TournamentState, key: RoundKey, one: int, other: int) -> TournamentState:
    """As `add_fight`. Where sides are balanced, `a` goes to whoever has had it less."""
    refuse_unknown([one, other], tournament.team)
    records = TeamRecords(tournament.after_round(key.number - 1)).by_team

    def lead_of_a(team: int) -> int:
        sides = [outcome.side for outcome in records[team].outcomes if outcome.played]
        return sides.count("a") - sides.count("b")

    a, b = sorted((one, other), key=lead_of_a) if tournament.rules.sides else (one, other)
    return add_fight(tournament, key, a, b)


def _free_tables(taken: Container[int]) -> Iterator[int]:
    return (table for table in count(1) if table not in taken)


def add_fight(tournament: TournamentState, key: RoundKey, a: int, b: int) -> TournamentState:
    """Pair two who have no fight yet, at the first free table."""
    round_ = _editable(tournament, key).without_bye_of(a).without_bye_of(b)
    table = next(_free_tables({fight.table for fight in round_.fights}))
    return _with_edited(tournament, key, [*round_.fights, Fight(a, b, table)], round_.byes)


def enter_round(
    tournament: TournamentState, key: RoundKey, pairs: Sequence[tuple[int, int]], holders: Sequence[int]
) -> TournamentState:
    """Replace the whole pairing. Pairs that stay keep their tables, and granted byes stand for those who are not named."""
    round_ = _editable(tournament, key)
    if len(holders) > 1:
        raise Refusal(gettext_noop("A round has one bye. Mark the others as absent."))
    entered = set(pairs)
    tables = {fight.pair: fight.table for fight in round_.fights if fight.pair in entered}
    free_tables = _free_tables(set(tables.values()))
    fights = [Fight(a, b, tables.get((a, b)) or next(free_tables)) for a, b in pairs]

    byes = []
    for team in holders:
        standing = round_.bye_of(team)
        byes.append(standing if standing and standing.kind == "pairing" else Bye(team))
    named = set(holders).union(*pairs)
    byes += [bye for bye in round_.byes if bye.kind != "pairing" and bye.team not in named]
    return _with_edited(tournament, key, fights, byes)
