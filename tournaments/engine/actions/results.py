"""Entering and correcting results."""

from dataclasses import replace

from tournaments.engine.actions.lookup import find_fight, find_round, has_begun, with_fight
from tournaments.engine.actions.progress import undo_back_to
from tournaments.engine.actions.refreshing import refreshed
from tournaments.engine.next_round import build_round
from tournaments.engine.results import FightResult, check_result, version
from tournaments.engine.scoring.lineups import sheet_of
from tournaments.engine.stages import stage_of
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import Fight, RoundKey, TournamentState
from tournaments.engine.wording.messages import Conflict, Refusal, gettext_noop
from tournaments.engine.wording.names import fight_name, round_name
from tournaments.engine.wording.readings import result_sentence

Pair = tuple[int, int]


def open_fight(tournament: TournamentState, key: RoundKey, pair: Pair) -> Fight:
    round_ = find_round(tournament, key)
    if round_.state == "draft":
        raise Refusal(gettext_noop("A draft has no results. Publish the round first."))
    if round_.state == "closed":
        raise Refusal(
            gettext_noop("%(round)s is closed. The organiser can still correct a result from its page."),
            round=round_name(tournament, key),
        )
    return find_fight(round_, *pair)


def check_entered(tournament: TournamentState, key: RoundKey, fight_result: FightResult) -> None:
    check_result(fight_result, tournament.rules, key.stage)
    if tournament.rules.scoring == "games" and fight_result in (FightResult("a"), FightResult("b")):
        raise Refusal(gettext_noop("Enter the games that each side won. The tie-breaks count them."))


def _refuse_stale(tournament: TournamentState, fight: Fight, seen: str | None) -> None:
    if seen is not None and seen != version(fight):
        raise Conflict(
            gettext_noop("This was changed on another screen. It now stands as: %(result)s."),
            result=result_sentence(tournament, fight),
        )


def record_result(
    tournament: TournamentState, key: RoundKey, pair: Pair, fight_result: FightResult, seen: str | None = None
) -> TournamentState:
    """`seen` is the version of the fight that the user had in front of them."""
    # Before the round's state is looked at: a retry may arrive after the round was closed.
    if fight_result == FightResult.of(find_fight(find_round(tournament, key), *pair)):
        return tournament
    fight = open_fight(tournament, key, pair)
    check_entered(tournament, key, fight_result)
    _refuse_stale(tournament, fight, seen)
    if fight_result.result is None and fight.bouts:
        fight_result = sheet_of(tournament, key.stage, fight).fight_result
        if fight_result == FightResult.of(fight):
            raise Refusal(
                gettext_noop("This result follows from the score sheet. Undo its last entry there.")
            )
    return with_fight(tournament, key, fight_result.put_on(fight))


def correct_result(
    tournament: TournamentState,
    key: RoundKey,
    pair: Pair,
    fight_result: FightResult,
    seen: str | None = None,
    *,
    undo_later: bool = False,
) -> TournamentState:
    """Change a result in any round. The later rounds stand unless `undo_later` is set."""
    round_ = find_round(tournament, key)
    if round_.state != "closed" or undo_later:
        reopened = undo_back_to(tournament, key) if round_.state == "closed" else tournament
        return record_result(reopened, key, pair, fight_result, seen)
    fight = find_fight(round_, *pair)
    if fight_result == FightResult.of(fight):
        return tournament
    if fight_result.result is None:
        raise Refusal(gettext_noop("A closed round needs every result. Choose the right one."))
    check_entered(tournament, key, fight_result)
    _refuse_stale(tournament, fight, seen)
    corrected = with_fight(tournament, key, fight_result.put_on(fight))
    if stage_of(key).is_bracket and fight_result.result != fight.result and key != tournament.current:
        return _with_bracket_mended(corrected, key)
    if tournament.places_shared and not tournament.cut and _ties(tournament) != _ties(corrected):
        corrected = replace(corrected, places_shared=False)
    return refreshed(corrected)


def _ties(tournament: TournamentState) -> list[list[int]]:
    return rank_teams(replace(tournament, places_shared=False)).critical_ties


def _with_bracket_mended(tournament: TournamentState, key: RoundKey) -> TournamentState:
    """Send the right team on, as long as the wrong one has not fought again."""
    later = RoundKey(key.stage, key.number + 1)
    stored = find_round(tournament, later)
    until_corrected = tournament.with_stage(key.stage, tournament.stage(key.stage)[: key.number])
    due = build_round(rank_teams(until_corrected), later)
    fights = []
    for fight, right in zip(stored.fights, due.fights, strict=True):
        stands = {fight.a, fight.b} == {right.a, right.b}
        if not stands and has_begun(fight):
            raise Refusal(
                gettext_noop(
                    "%(fight)s followed from the old result. Undo the later rounds to change the winner."
                ),
                fight=fight_name(tournament, fight),
            )
        fights.append(fight if stands else right)
    return tournament.with_round(later, stored._replace(fights=tuple(fights)))
