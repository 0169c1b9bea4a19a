"""Results that competitors report themselves: two that match stand, and a dispute waits for the organiser."""

import msgspec

from tournaments.engine.actions.results import Pair, check_entered, open_fight, record_result
from tournaments.engine.results import FightResult
from tournaments.engine.tournament import RoundKey
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.engine.wording.readings import result_sentence
from tournaments.models import Tournament
from tournaments.services.changes import editing


def _agreement(one: FightResult, other: FightResult) -> FightResult | None:
    """What two reports both support. A score that only one of them gives is no dispute."""
    if one.result != other.result or (one.score and other.score and one != other):
        return None
    return one if one.score else other


def report_result(
    tournament: Tournament, actor: str, team: int, key: RoundKey, pair: Pair, fight_result: FightResult
) -> None:
    with editing(tournament, actor) as edit:
        fight = open_fight(edit.state, key, pair)
        if team not in pair or fight_result.result is None or fight_result.forfeit:
            raise Refusal(gettext_noop("You can report only how your own pairing was played."))
        if fight.result:
            if _agreement(fight_result, FightResult.of(fight)):
                return
            raise Refusal(gettext_noop("The result is already in. If it is wrong, tell the organiser."))
        check_entered(edit.state, key, fight_result)
        reports = edit.tournament.reports.filter(a=fight.a, b=fight.b)
        other = reports.exclude(team=team).first()
        edit.note(
            gettext_noop("%(name)s reported: %(result)s."),
            name=edit.state.label[team],
            result=result_sentence(edit.state, fight_result.put_on(fight)),
        )
        agreed = _agreement(fight_result, msgspec.convert(other.fight_result, FightResult)) if other else None
        if agreed:
            edit.state = record_result(edit.state, key, pair, agreed)
            reports.delete()
        else:
            edit.tournament.reports.update_or_create(
                team=team, a=fight.a, b=fight.b, defaults={"fight_result": msgspec.to_builtins(fight_result)}
            )
