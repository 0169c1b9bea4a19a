"""Who is there: check-in, leaving, sitting out and coming back."""

from dataclasses import replace
from typing import Literal

from tournaments.engine.actions import edits
from tournaments.engine.actions.lookup import find_round, find_team, has_begun, with_fight
from tournaments.engine.actions.progress import not_checked_in, without_advances, without_rounds_from
from tournaments.engine.actions.refreshing import refreshed, untouched_draft, with_draft_paired
from tournaments.engine.checks.rounds import refuse_impossible
from tournaments.engine.checks.tournament import check_range
from tournaments.engine.limits import MAX_ROUNDS
from tournaments.engine.results import FightResult
from tournaments.engine.rules import ByeKind
from tournaments.engine.stages import stage_of
from tournaments.engine.tournament import Absence, Bye, Fight, RoundKey, TournamentState, swiss_round
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.engine.wording.names import fight_name

# What becomes of the opponent of a team that sits out: it waits, gets the bye, or meets the team of that id.
LeftOver = Literal["waits", "bye"] | int


def is_checked_in(tournament: TournamentState, team: int) -> bool:
    """Once play has begun, everyone who is not withdrawn counts as checked in."""
    entry = tournament.team[team]
    return not entry.withdrawn and (entry.checked_in or tournament.published_rounds > 0)


def check_in(tournament: TournamentState, team: int, present: bool) -> TournamentState:
    """Checking in brings back someone who was left out. Once play has begun, checking out withdraws."""
    before = find_team(tournament, team)
    marked = tournament.with_team(before._replace(checked_in=present))
    if present and before.withdrawn:
        return reinstate_team(marked, team)
    if not present and tournament.published_rounds:
        return withdraw_team(marked, team)
    return marked


def leave_out_absent(tournament: TournamentState) -> TournamentState:
    """They are withdrawn until they arrive. A top cut that the rest cannot fill shrinks to one that they can."""
    absent = {team.id for team in not_checked_in(tournament)}
    if not absent:
        return tournament
    teams = [team._replace(withdrawn=True) if team.id in absent else team for team in tournament.teams]
    tournament = replace(tournament, teams=tuple(teams))
    if tournament.rules.top_cut > tournament.remaining >= 2:
        full_bracket = 2 ** (tournament.remaining.bit_length() - 1)
        tournament = replace(tournament, rules=replace(tournament.rules, top_cut=full_bracket))
    return refreshed(tournament)


def withdraw_team(tournament: TournamentState, team: int, *, forfeit: bool = False) -> TournamentState:
    """After the running round. With `forfeit` at once: it loses what it has not yet fought, or its bye."""
    leaver = find_team(tournament, team)
    tournament = tournament.with_team(leaver._replace(withdrawn=True))
    key = tournament.current
    if not forfeit or key is None:
        return refreshed(tournament)
    round_ = find_round(tournament, key)
    if round_.state != "open":
        return refreshed(tournament)
    if stage_of(key).counts_for_points and round_.bye_holder == team:
        return tournament.with_round(key, round_.without_bye_of(team))
    for fight in round_.fights_of(team):
        if fight.result is None:
            lost = FightResult("b" if fight.a == team else "a", forfeit=True)
            tournament = with_fight(tournament, key, lost.put_on(fight))
    return refreshed(tournament)


def forfeits_lost(tournament: TournamentState, team: int) -> list[Fight]:
    """In the running round."""
    if tournament.current is None:
        return []
    round_ = find_round(tournament, tournament.current)
    if round_.state != "open":
        return []
    return [fight for fight in round_.fights_of(team) if fight.forfeit and fight.winner != team]


def reinstate_team(tournament: TournamentState, team: int, *, reopen: bool = False) -> TournamentState:
    """With `reopen`, what it has forfeited in the running round is open again. After the Swiss it always is."""
    leaver = find_team(tournament, team)
    tournament = tournament.with_team(leaver._replace(withdrawn=False))
    key = tournament.current
    if key is None:
        return refreshed(tournament)
    stage = stage_of(key)
    if reopen or (leaver.withdrawn and not stage.counts_for_points):
        for fight in forfeits_lost(tournament, team):
            opened = FightResult().put_on(fight)
            tournament = with_fight(tournament, key, stage.forfeited(tournament, opened))
    return refreshed(tournament)


def set_absence(
    tournament: TournamentState, team: int, number: int, kind: ByeKind | None, opponent: LeftOver = "waits"
) -> TournamentState:
    """Grant a bye for any round that the team has not fought in. None takes it back."""
    absentee = find_team(tournament, team).without_absence(number)
    check_range(gettext_noop("Round"), number, 1, min(MAX_ROUNDS, tournament.planned_rounds))
    if kind == "pairing":
        raise Refusal(gettext_noop("A missed round is worth nothing, a draw or a win."))
    if number == len(tournament.rounds) + 1:
        tournament = without_advances(tournament, team)
    if number > len(tournament.rounds):
        if kind:
            absentee = absentee.with_absences(Absence(number, kind))
        return tournament.with_team(absentee)
    draft = untouched_draft(tournament)
    if draft:
        announced = set_absence(without_rounds_from(tournament, draft), team, number, kind)
        return with_draft_paired(announced, draft)
    return _absent_from_paired_round(
        tournament.with_team(absentee), swiss_round(number), team, kind, opponent
    )


def _absent_from_paired_round(
    tournament: TournamentState, key: RoundKey, team: int, kind: ByeKind | None, opponent: LeftOver
) -> TournamentState:
    round_ = find_round(tournament, key)
    fights = round_.fights_of(team)
    if kind and fights:
        return _sitting_out(tournament, key, fights[0], Bye(team, kind), opponent)
    if kind is None and round_.bye_holder == team:
        return tournament
    round_ = round_.without_bye_of(team)
    if kind:
        round_ = round_.with_byes(Bye(team, kind))
    changed = tournament.with_round(key, round_)
    # The points may change who is in a play-off or in the cut.
    return refreshed(changed) if round_.state == "closed" else changed


def _sitting_out(
    tournament: TournamentState, key: RoundKey, fight: Fight, absentee: Bye, opponent: LeftOver
) -> TournamentState:
    if has_begun(fight):
        raise Refusal(
            gettext_noop("%(fight)s has a result or a score sheet. Clear that first."),
            fight=fight_name(tournament, fight),
        )
    tournament = edits.take_out(tournament, key, fight, absentee)
    tournament = _placed(tournament, key, fight.opponent_of(absentee.team), opponent)
    refuse_impossible(tournament, find_round(tournament, key))
    return tournament


def join_round(tournament: TournamentState, team: int, opponent: LeftOver) -> TournamentState:
    """A place in the running round for one who has none, whether late, absent, left over or withdrawn."""
    joiner = find_team(tournament, team)
    tournament = tournament.with_team(joiner._replace(withdrawn=False))
    return _placed(tournament, swiss_round(len(tournament.rounds)), team, opponent)


def _placed(tournament: TournamentState, key: RoundKey, team: int, opponent: LeftOver) -> TournamentState:
    if opponent == "waits":
        return tournament
    if opponent == "bye":
        return edits.give_bye(tournament, key, team)
    return edits.pair_waiting(tournament, key, team, opponent)
