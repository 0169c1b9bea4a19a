"""Why each fight exists: its group letter, float and reason."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from tournaments.engine.pairing.systems import system_of
from tournaments.engine.rules import ZERO
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.tournament import Cause, Fight, PairingReason, Round, TournamentState
from tournaments.engine.wording.messages import Message, gettext_noop
from tournaments.engine.wording.vocabulary import letter, points_phrase

_REASONS: dict[Cause, str] = {
    "level": gettext_noop("Both on %(points)s."),
    "alone": gettext_noop("%(name)s floated down: nobody else is on %(points)s."),
    "odd": gettext_noop("%(name)s floated down: an odd number were left on %(points)s."),
    "met_all": gettext_noop("%(name)s floated down: has met everyone else on %(points)s (%(others)s)."),
    "rest": gettext_noop(
        "%(name)s floated down: staying on %(points)s would force a rematch or break another pairing rule."
    ),
    "general": gettext_noop("Paired by the general rules, because FIDE’s rules allow no round."),
    "manual": gettext_noop("Paired by the organiser."),
    "imported": gettext_noop("%(name)s floated down from %(points)s."),
}


def reasons(tournament: TournamentState, fight: Fight) -> list[Message]:
    reason = fight.reason
    if reason is None:
        return []
    points, higher = max((reason.points_a, fight.a), (reason.points_b, fight.b))
    name = tournament.label[higher]
    found = [Message(_REASONS[reason.cause], name=name, points=points_phrase(points), others=reason.others)]
    if reason.meetings and tournament.rules.avoid_repeats and reason.cause not in ("manual", "imported"):
        found.append(Message(gettext_noop("A rematch: the round cannot be paired with fewer.")))
    elif reason.meetings:
        found.append(Message(gettext_noop("A rematch.")))
    return found


class Past:
    """Points and opponents so far, taken from the records one round at a time."""

    def __init__(self, records: TeamRecords, rounds: int) -> None:
        self._records = records
        self._rounds = 0
        self.points = dict.fromkeys(records.by_team, ZERO)
        self.opponents: dict[int, list[int]] = {team: [] for team in records.by_team}
        self._adjust()
        for _ in range(rounds):
            self.take_round()

    def take_round(self) -> None:
        forfeits_count = system_of(self._records.tournament.rules).forfeits_are_meetings
        for team, record in self._records.by_team.items():
            outcome = record.outcomes[self._rounds]
            self.points[team] += outcome.points
            if outcome.opponent is not None and (forfeits_count or outcome.played):
                self.opponents[team].append(outcome.opponent)
        self._rounds += 1
        self._adjust()

    def _adjust(self) -> None:
        for adjustment in self._records.tournament.adjustments:
            if adjustment.round == self._rounds:
                self.points[adjustment.team] += adjustment.points


def annotated(round_: Round, past: Past, cause: Cause | None = None) -> Round:
    """Give a reason to each fight that has none. Without `cause`, the reason is read off the score groups."""
    points = past.points
    groups: dict[Decimal, list[int]] = defaultdict(list)
    floaters: Counter[Decimal] = Counter()
    holders = {points[bye.team] for bye in round_.byes if bye.kind == "pairing"}
    lettered = set(holders)
    for fight in round_.fights:
        of_a, of_b = points[fight.a], points[fight.b]
        groups[of_a].append(fight.a)
        groups[of_b].append(fight.b)
        lettered.add(min(of_a, of_b))
        if of_a != of_b:
            floaters[max(of_a, of_b)] += 1
    letters = {value: letter(index) for index, value in enumerate(sorted(lettered, reverse=True))}

    def reason(fight: Fight) -> PairingReason:
        of_a, of_b = points[fight.a], points[fight.b]
        group, meetings = letters[min(of_a, of_b)], past.opponents[fight.a].count(fight.b)
        if of_a == of_b:
            return PairingReason(
                group, of_a, of_b, "level" if cause in (None, "imported") else cause, meetings
            )
        top, floater = max((of_a, fight.a), (of_b, fight.b))
        why = cause or _float_cause(
            past.opponents[floater], floater, groups[top], floaters[top], top in holders
        )
        return PairingReason(
            group, of_a, of_b, why, meetings, len(groups[top]) - 1 if why == "met_all" else 0
        )

    return round_._replace(
        fights=tuple(
            [fight if fight.reason else fight._replace(reason=reason(fight)) for fight in round_.fights]
        ),
        byes=tuple(
            bye._replace(group=letters[points[bye.team]]) if bye.kind == "pairing" and not bye.group else bye
            for bye in round_.byes
        ),
    )


def _float_cause(
    met: Sequence[int], floater: int, group: Sequence[int], floaters: int, has_bye: bool
) -> Cause:
    if len(group) == 1:
        return "odd" if has_bye else "alone"
    if all(other in met for other in group if other != floater):
        return "met_all"
    return "odd" if floaters == 1 else "rest"


def with_reasons(tournament: TournamentState) -> TournamentState:
    """Fill in the reasons that a file from elsewhere does not carry."""
    if all(fight.reason for round_ in tournament.rounds for fight in round_.fights):
        return tournament
    past = Past(TeamRecords(tournament), 0)
    rounds: list[Round] = []
    for round_ in tournament.rounds:
        if rounds:
            past.take_round()
        rounds.append(annotated(round_, past, "imported"))
    return replace(tournament, rounds=tuple(rounds))
