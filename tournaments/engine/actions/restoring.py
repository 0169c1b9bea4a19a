"""Bringing back what an earlier state held. Names, rules and newcomers stay as they are now."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from tournaments.engine.actions.entries import not_yet_entered
from tournaments.engine.actions.lookup import find_round, with_fight
from tournaments.engine.actions.refreshing import refreshed
from tournaments.engine.checks.tournament import check_tournament
from tournaments.engine.members import with_sheets_renamed
from tournaments.engine.rules import ByeKind
from tournaments.engine.stages import STAGES, stage_of
from tournaments.engine.tournament import Absence, Adjustment, Bye, Fight, Round, TournamentState


def _with_returning(
    tournament: TournamentState, earlier: TournamentState, returning: Collection[int]
) -> TournamentState:
    """Each at its old seed, with its penalties and the absences still to come."""
    teams = list(tournament.teams)
    for seed, team in enumerate(earlier.teams):
        if team.id in returning:
            teams.insert(seed, team.with_absences_after(tournament.published_rounds))
    theirs = [each for each in earlier.adjustments if each.team in returning]
    adjustments = [each.no_later_than(len(tournament.rounds)) for each in (*tournament.adjustments, *theirs)]
    restored = replace(tournament, teams=tuple(teams), adjustments=tuple(adjustments))
    check_tournament(restored)
    return restored


def restore_teams(tournament: TournamentState, earlier: TournamentState) -> TournamentState:
    """Those who have been entered again since are not doubled."""
    removed = [team for team in earlier.teams if team.id not in tournament.team]
    returning = {team.id for team in not_yet_entered(tournament, removed)}
    known = returning | tournament.team.keys()

    rounds = list(tournament.rounds)
    for index, (now, then) in enumerate(zip(tournament.rounds, earlier.rounds, strict=False)):
        rounds[index] = _with_byes_of(returning, now, then)
    apart = list(tournament.apart)
    for group in earlier.apart:
        if returning.intersection(group.teams) and known.issuperset(group.teams):
            apart.append(group)
    virtual_points = list(tournament.virtual_points)
    for acceleration in earlier.virtual_points:
        accelerated = returning.intersection(acceleration.teams)
        if accelerated:
            virtual_points.append(acceleration._replace(teams=tuple(accelerated)))

    tournament = replace(
        tournament, rounds=tuple(rounds), apart=tuple(apart), virtual_points=tuple(virtual_points)
    )
    return refreshed(_with_returning(tournament, earlier, returning))


def _with_byes_of(returning: Collection[int], now: Round, earlier: Round) -> Round:
    if "draft" in (now.state, earlier.state):
        return now
    byes = [bye for bye in earlier.byes if bye.team in returning]
    if now.fighting != earlier.fighting:
        # The round has been paired anew, and has given its own bye.
        byes = [bye for bye in byes if bye.kind != "pairing"]
    return now.with_byes(*byes)


def restore_rounds(tournament: TournamentState, earlier: TournamentState) -> TournamentState:
    rules = tournament.rules
    if rules.rounds and (rules.rounds < len(earlier.rounds) or earlier.later_stages):
        rules = replace(rules, rounds=earlier.planned_rounds)
    for stage in earlier.later_stages:
        rules = STAGES[stage].restored_rules(rules, earlier.rules)
    fixed_rounds = earlier.fixed_rounds if rules.rounds == earlier.rules.rounds else earlier.planned_rounds
    rounds = (
        *map(_with_later_work, earlier.rounds, tournament.rounds),
        *earlier.rounds[len(tournament.rounds) :],
    )
    restored = replace(
        tournament,
        rules=rules,
        rounds=rounds,
        later_stages=earlier.later_stages,
        fixed_rounds=fixed_rounds if rounds else None,
        baku_last=earlier.baku_last,
        places_shared=earlier.places_shared,
    )
    restored = _with_absences(restored, _absences_to_honour(tournament, earlier))
    restored = replace(restored, adjustments=_adjustments_as_given(restored, earlier))
    restored = _with_returning(restored, earlier, _teams_needed_by(earlier) - tournament.team.keys())
    restored = with_sheets_renamed(restored, earlier)
    return _with_walkovers(refreshed(restored), earlier)


def _teams_needed_by(tournament: TournamentState) -> set[int]:
    """Those without whom its rounds would not be whole."""
    needed = set() if tournament.baku_last is None else {tournament.baku_last}
    for _, round_ in tournament.all_rounds():
        needed.update(round_.teams)
    return needed


def _with_walkovers(tournament: TournamentState, earlier: TournamentState) -> TournamentState:
    """In a play-off or a round of the cut, those who have withdrawn since forfeit, as if it were drawn now."""
    key = tournament.current
    if key is None:
        return tournament
    were_present = {team.id for team in earlier.teams if not team.withdrawn}
    gone = {team.id for team in tournament.teams if team.withdrawn and team.id in were_present}
    for fight in find_round(tournament, key).missing:
        if gone & {fight.a, fight.b}:
            tournament = with_fight(tournament, key, stage_of(key).forfeited(tournament, fight))
    return tournament


def _with_later_work(earlier: Round, now: Round) -> Round:
    """Results and sheets entered or corrected since for the same fights, and what latecomers have been given."""
    if earlier.state == "draft":
        return earlier
    since = {(fight.a, fight.b): fight for fight in now.fights}

    def latest(fight: Fight) -> Fight:
        later = since.get((fight.a, fight.b))
        if later and (later.result or (later.bouts and not fight.result)):
            return later._replace(table=fight.table, reason=fight.reason)
        return fight

    placed = set(earlier.teams)
    granted = [bye for bye in now.byes if bye.is_absence and bye.team not in placed]
    return earlier._replace(fights=tuple(map(latest, earlier.fights)), byes=(*earlier.byes, *granted))


def _absences_to_honour(
    tournament: TournamentState, earlier: TournamentState
) -> dict[tuple[int, int], ByeKind]:
    """Those in force now, and those that were waiting for a round which this restore takes away."""
    waiting = {
        (number, team): kind
        for (number, team), kind in earlier.absences().items()
        if earlier.published_rounds < number <= len(tournament.rounds) and team in tournament.team
    }
    return waiting | tournament.absences()


def _with_absences(
    tournament: TournamentState, absences: Mapping[tuple[int, int], ByeKind]
) -> TournamentState:
    """Each becomes a bye or waits for its round. It lapses only where a published round has the team playing."""
    teams = {team.id: team._replace(absences=()) for team in tournament.teams}
    byes = [{bye.team: bye for bye in round_.byes} for round_ in tournament.rounds]
    playing = [set(round_.paired) for round_ in tournament.rounds]
    for (number, team), kind in absences.items():
        index = number - 1
        if number <= len(tournament.rounds) and team not in playing[index]:
            granted = byes[index].get(team)
            if not (granted and granted.is_absence and granted.kind == kind):
                byes[index][team] = Bye(team, kind)
        elif number > tournament.published_rounds:
            teams[team] = teams[team].with_absences(Absence(number, kind))
    rounds = [
        round_._replace(byes=tuple(own.values())) for round_, own in zip(tournament.rounds, byes, strict=True)
    ]
    return replace(tournament, teams=tuple(teams.values()), rounds=tuple(rounds))


def _adjustments_as_given(tournament: TournamentState, earlier: TournamentState) -> tuple[Adjustment, ...]:
    """Undoing rounds moves a penalty back to the last round that is left. Here it gets its own round again."""
    coming = len(tournament.rounds) + 1
    absences = tournament.absences()
    unmatched = [each for each in tournament.adjustments if not each.advance]
    restored = []
    for given in earlier.adjustments:
        moved = [each for each in unmatched if each == given.no_later_than(each.round)]
        if moved:
            unmatched.remove(moved[0])
        if moved or (given.advance and (coming, given.team) in absences):
            restored.append(given)
    return (*restored, *unmatched)
