"""Moving a tournament on, round by round, and back."""

from dataclasses import replace
from itertools import filterfalse

from tournaments.engine.actions.lookup import find_round
from tournaments.engine.checks.rounds import refuse_impossible
from tournaments.engine.next_round import build_round, next_key
from tournaments.engine.rules import automatic_rounds
from tournaments.engine.stages import stage_of
from tournaments.engine.standings.levels import Standings
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import (
    Adjustment,
    Round,
    RoundKey,
    RoundState,
    Team,
    TournamentState,
    swiss_round,
)
from tournaments.engine.wording.messages import Conflict, Refusal, first_few, gettext_noop
from tournaments.engine.wording.names import fight_name, round_name


def close_round(
    tournament: TournamentState, key: RoundKey, *, general_rules: bool = False
) -> TournamentState:
    """Close that round and pair whatever follows. Naming the round keeps a retry from closing the next."""
    closed = _closed(tournament, key)
    return _with_next(rank_teams(closed), general_rules)


def pair_round(tournament: TournamentState, key: RoundKey, *, general_rules: bool = False) -> TournamentState:
    """Pair a round when none is running: the first, or one that became due after the tournament had ended."""
    if tournament.find_round(key):
        raise Conflict(gettext_noop("%(round)s is already paired."), round=round_name(tournament, key))
    if not tournament.rules.drafts:
        _refuse_absent(tournament)
    standings = rank_teams(tournament)
    if key != next_key(standings) or tournament.is_running:
        raise Refusal(
            gettext_noop("%(round)s is not the next to be paired."), round=round_name(tournament, key)
        )
    return _with_next(standings, general_rules)


def not_checked_in(tournament: TournamentState) -> list[Team]:
    """Nobody, where the organiser does not use check-in."""
    if tournament.published_rounds or not any(team.checked_in for team in tournament.teams):
        return []
    return [team for team in tournament.after_round(0).to_pair() if not team.checked_in]


def _refuse_absent(tournament: TournamentState) -> None:
    if absent := not_checked_in(tournament):
        raise Refusal(
            gettext_noop("Not checked in: %(names)s. Check them in, or leave them out."),
            names=first_few([tournament.label[team.id] for team in absent]),
        )


def _closed(tournament: TournamentState, key: RoundKey) -> TournamentState:
    round_ = find_round(tournament, key)
    if round_.state == "closed":
        raise Conflict(gettext_noop("%(round)s is already closed."), round=round_name(tournament, key))
    if round_.missing:
        raise Refusal(
            gettext_noop("%(round)s cannot be closed. Results are missing: %(fights)s."),
            round=round_name(tournament, key),
            fights=first_few([fight_name(tournament, fight) for fight in round_.missing]),
        )
    return tournament.with_round(key, round_._replace(state="closed"))


def _with_next(standings: Standings, general_rules: bool) -> TournamentState:
    tournament, key = standings.records.tournament, next_key(standings)
    if key is None:
        return tournament
    round_ = build_round(standings, key, general_rules=general_rules)
    tournament = without_advances(tournament)
    if key == swiss_round(1):
        tournament = _with_start_fixed(tournament)
    return without_past_absences(tournament.with_round(key, round_))


def _with_start_fixed(tournament: TournamentState) -> TournamentState:
    if tournament.rules.baku:
        from tournaments.engine.pairing.dutch import last_of_group_a

        tournament = replace(tournament, baku_last=last_of_group_a(tournament))
    return replace(tournament, fixed_rounds=automatic_rounds(tournament.remaining))


def without_advances(tournament: TournamentState, team: int | None = None) -> TournamentState:
    """Everyone's, or one team's."""

    def lapses(adjustment: Adjustment) -> bool:
        return adjustment.advance and team in (None, adjustment.team)

    return replace(tournament, adjustments=tuple(filterfalse(lapses, tournament.adjustments)))


def without_past_absences(tournament: TournamentState) -> TournamentState:
    if not any(team.absences for team in tournament.teams):
        return tournament
    teams = [team.with_absences_after(len(tournament.rounds)) for team in tournament.teams]
    return replace(tournament, teams=tuple(teams))


def draft_of(tournament: TournamentState) -> Round | None:
    if tournament.rounds and tournament.rounds[-1].state == "draft":
        return tournament.rounds[-1]
    return None


def check_draft(tournament: TournamentState, draft: Round) -> None:
    """People may have come or gone since the draft was paired."""
    before = tournament.after_round(len(tournament.rounds) - 1)
    refuse_impossible(tournament, draft, expected=[team.id for team in before.to_pair()])
    gone = [tournament.label[team] for team in draft.paired if tournament.team[team].withdrawn]
    if gone:
        raise Refusal(gettext_noop("Withdrawn, but still in the round: %(names)s."), names=first_few(gone))


def publish_round(tournament: TournamentState, key: RoundKey) -> TournamentState:
    round_ = find_round(tournament, key)
    if round_.state != "draft":
        return tournament
    check_draft(tournament, round_)
    _refuse_absent(tournament)
    byes = tuple(bye for bye in round_.byes if not tournament.team[bye.team].withdrawn)
    return without_past_absences(tournament.with_round(key, round_._replace(byes=byes, state="open")))


def pair_draft_again(
    tournament: TournamentState, key: RoundKey, *, general_rules: bool = False
) -> TournamentState:
    if find_round(tournament, key).state != "draft":
        raise Refusal(gettext_noop("%(round)s has been published."), round=round_name(tournament, key))
    without_draft = without_rounds_from(tournament, key)
    return in_state(pair_round(without_draft, key, general_rules=general_rules), "draft")


def without_rounds_from(tournament: TournamentState, key: RoundKey) -> TournamentState:
    kept = key.number - 1
    if stage_of(key).counts_for_points:
        return _with_swiss_rounds_kept(tournament, kept)
    for stage in reversed(tournament.stages):
        if stage == key.stage:
            break
        tournament = tournament.with_stage(stage, ())
    shorter = tournament.with_stage(key.stage, tournament.stage(key.stage)[:kept])
    return stage_of(key).with_rounds_undone(shorter)


def _with_swiss_rounds_kept(tournament: TournamentState, kept: int) -> TournamentState:
    """Penalties and bonuses outlast their rounds."""
    adjustments = [each.no_later_than(kept) for each in without_advances(tournament).adjustments]
    shorter = replace(tournament.after_round(kept), adjustments=tuple(adjustments))
    if kept == 0:
        return replace(shorter, fixed_rounds=None, baku_last=None)
    return shorter


def in_state(tournament: TournamentState, state: RoundState) -> TournamentState:
    """With its last round, if it has one, in that state."""
    key = tournament.current
    if key is None:
        return tournament
    return tournament.with_round(key, find_round(tournament, key)._replace(state=state))


def undo_round(tournament: TournamentState, key: RoundKey) -> TournamentState:
    """Take the last round away, and open the one before it again."""
    find_round(tournament, key)
    if key != tournament.current:
        raise Refusal(gettext_noop("Only the last round can be undone."))
    return in_state(without_rounds_from(tournament, key), "open")


def undo_back_to(tournament: TournamentState, key: RoundKey) -> TournamentState:
    """Take away everything after that round, and open it again."""
    return in_state(without_rounds_from(tournament, RoundKey(key.stage, key.number + 1)), "open")


def share_places(tournament: TournamentState) -> TournamentState:
    """Let the teams that are still level share their place, in place of a play-off."""
    key = tournament.current
    if key is None or not tournament.swiss_is_over or tournament.cut:
        raise Refusal(gettext_noop("Places can be shared only after the last round, and before a top cut."))
    round_ = find_round(tournament, key)
    if round_.missing:
        # Bouts already fought stay on record, and still order any group that has finished its own.
        fought = tuple(fight for fight in round_.fights if fight.result)
        if fought:
            tournament = tournament.with_round(key, Round(fought))
        else:
            tournament = without_rounds_from(tournament, key)
    shared = replace(in_state(tournament, "closed"), places_shared=True)
    return _with_next(rank_teams(shared), general_rules=False)
