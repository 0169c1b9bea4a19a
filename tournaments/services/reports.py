"""Results that competitors report themselves: two that match stand, and a dispute waits for the organiser."""

import msgspec

from tournaments.engine.actions.results import Pair, check_entered, open_fight, record_result
from tournaments.engine.results import Verdict
from tournaments.engine.tournament import RoundKey
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.engine.wording.readings import verdict_name
from tournaments.models import Tournament
from tournaments.services.changes import editing


def reports_by_fight(tournament: Tournament) -> dict[Pair, dict[int, Verdict]]:
    found: dict[Pair, dict[int, Verdict]] = {}
    for a, b, team, verdict in tournament.reports.values_list("a", "b", "team", "verdict"):
        found.setdefault((a, b), {})[team] = msgspec.convert(verdict, Verdict)
    return found


def _agreement(one: Verdict, other: Verdict) -> Verdict | None:
    """What two reports both support. A score that only one of them gives is no dispute."""
    if one.result != other.result or (one.score and other.score and one != other):
        return None
    return one if one.score else other


def report_result(
    tournament: Tournament, actor: str, team: int, key: RoundKey, pair: Pair, verdict: Verdict
) -> None:
    with editing(tournament, actor) as edit:
        fight = open_fight(edit.event, key, pair)
        if team not in pair or verdict.result is None or verdict.forfeit:
            raise Refusal(gettext_noop("You can report only how your own pairing was played."))
        if fight.result:
            if _agreement(verdict, Verdict.of(fight)):
                return
            raise Refusal(gettext_noop("The result is already in. If it is wrong, tell the organiser."))
        check_entered(edit.event, key, verdict)
        reports = edit.tournament.reports.filter(a=fight.a, b=fight.b)
        other = reports.exclude(team=team).first()
        edit.note(
            gettext_noop("%(name)s reported: %(result)s."),
            name=edit.event.label[team],
            result=verdict_name(edit.event, verdict.put_on(fight)),
        )
        agreed = _agreement(verdict, msgspec.convert(other.verdict, Verdict)) if other else None
        if agreed:
            edit.event = record_result(edit.event, key, pair, agreed)
            reports.delete()
        else:
            edit.tournament.reports.update_or_create(
                team=team, a=fight.a, b=fight.b, defaults={"verdict": msgspec.to_builtins(verdict)}
            )
