"""Why each fight exists: its group letter, float and reason."""

from collections import Counter, defaultdict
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


class _ScoreGroups:
    """The teams of one round by their points, and who floated out of each group."""

    def __init__(self, round_: Round, past: Past) -> None:
        self._past = past
        self._teams: dict[Decimal, list[int]] = defaultdict(list)
        self._floaters: Counter[Decimal] = Counter()
        self._with_bye = {past.points[bye.team] for bye in round_.byes if bye.kind == "pairing"}
        lettered = set(self._with_bye)
        for fight in round_.fights:
            points_a = past.points[fight.a]
            points_b = past.points[fight.b]
            self._teams[points_a].append(fight.a)
            self._teams[points_b].append(fight.b)
            lettered.add(min(points_a, points_b))
            if points_a != points_b:
                self._floaters[max(points_a, points_b)] += 1
        highest_first = sorted(lettered, reverse=True)
        self.letters = {points: letter(index) for index, points in enumerate(highest_first)}

    def reason_for(self, fight: Fight, cause: Cause | None) -> PairingReason:
        points_a = self._past.points[fight.a]
        points_b = self._past.points[fight.b]
        others = 0
        if points_a != points_b:
            floater = fight.a if points_a > points_b else fight.b
            cause = cause or self._why_floated(floater)
            if cause == "met_all":
                others = len(self._teams[max(points_a, points_b)]) - 1
        elif cause in (None, "imported"):
            cause = "level"
        return PairingReason(
            group=self.letters[min(points_a, points_b)],
            points_a=points_a,
            points_b=points_b,
            cause=cause,
            meetings=self._past.opponents[fight.a].count(fight.b),
            others=others,
        )

    def _why_floated(self, floater: int) -> Cause:
        points = self._past.points[floater]
        group = self._teams[points]
        if len(group) == 1:
            return "odd" if points in self._with_bye else "alone"
        met = self._past.opponents[floater]
        if all(other in met for other in group if other != floater):
            return "met_all"
        return "odd" if self._floaters[points] == 1 else "rest"


def annotated(round_: Round, past: Past, cause: Cause | None = None) -> Round:
    """Give a reason to each fight that has none. Without `cause`, the reason is read off the score groups."""
    groups = _ScoreGroups(round_, past)
    fights = []
    for fight in round_.fights:
        reason = fight.reason or groups.reason_for(fight, cause)
        fights.append(fight._replace(reason=reason))
    byes = []
    for bye in round_.byes:
        if bye.kind == "pairing" and not bye.group:
            byes.append(bye._replace(group=groups.letters[past.points[bye.team]]))
        else:
            byes.append(bye)
    return round_._replace(fights=tuple(fights), byes=tuple(byes))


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
