"""The facts of one tournament. Every figure is derived from these."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from typing import Literal, NamedTuple

from tournaments.engine.rules import ByeKind, Rules, automatic_rounds

Result = Literal["a", "b", "draw", "neither"]
RoundState = Literal["draft", "open", "closed"]
StageKey = str  # as in `stages.STAGES`
SWISS: StageKey = "rounds"
Cause = Literal["level", "alone", "odd", "met_all", "rest", "general", "manual", "imported"]

VACANT = "-"  # in place of a member or a fighter: the position is left empty


class Absence(NamedTuple):
    round: int
    kind: ByeKind


class Team(NamedTuple):
    id: int
    name: str
    club: str = ""
    rating: int | None = None
    members: tuple[str, ...] = ()
    withdrawn: bool = False
    checked_in: bool = False
    table: int | None = None  # pinned
    # For rounds not yet paired: pairing turns them into byes. Also one that an edit of the draft overrides.
    absences: tuple[Absence, ...] = ()
    title: str = ""
    fide_id: str = ""
    federation: str = ""
    sex: str = ""
    born: str = ""
    member_ids: tuple[int, ...] = ()  # one for each of `members`; empty while they are simply 1, 2, 3…
    retired_member_id: int = 0  # the highest id of a former member, so that no newcomer inherits it

    @property
    def member(self) -> dict[int, str]:
        """Each member's name by their id, which outlasts a change of name or of order."""
        ids = self.member_ids or range(1, len(self.members) + 1)
        return {number: name for number, name in zip(ids, self.members, strict=True) if name != VACANT}

    def with_absences(self, *added: Absence) -> "Team":
        """Each takes the place of any other for its round."""
        by_round = {absence.round: absence for absence in (*self.absences, *added)}
        return self._replace(absences=tuple(sorted(by_round.values())))

    def with_absences_after(self, number: int) -> "Team":
        return self._replace(absences=tuple(each for each in self.absences if each.round > number))

    def is_absent_from(self, number: int) -> bool:
        return any(absence.round == number for absence in self.absences)

    def without_absence(self, number: int) -> "Team":
        return self._replace(absences=tuple(each for each in self.absences if each.round != number))


class PairingReason(NamedTuple):
    """Why a fight exists. It is fixed at pairing, so that a later correction does not rewrite it."""

    group: str
    points_a: Decimal
    points_b: Decimal
    cause: Cause
    meetings: int = 0  # before this one
    others: int = 0  # in the floater's score group


class Fighter(NamedTuple):
    """Who takes one side of a bout. The name is empty until it is known, and VACANT if nobody does."""

    name: str = ""
    member: int = 0

    @property
    def is_named(self) -> bool:
        return self.name not in ("", VACANT)


class Bout(NamedTuple):
    """One position of a team fight: the two fighters, and what the referee called, in order."""

    a: str = ""
    b: str = ""
    calls: tuple[str, ...] = ()
    a_member: int = 0  # ids in their teams; 0 for a fighter who is not on the list of members
    b_member: int = 0

    @property
    def fighters(self) -> tuple[Fighter, Fighter]:
        return Fighter(self.a, self.a_member), Fighter(self.b, self.b_member)

    def with_fighters(self, a: Fighter, b: Fighter) -> "Bout":
        return self._replace(a=a.name, a_member=a.member, b=b.name, b_member=b.member)


class Fight(NamedTuple):
    a: int
    b: int
    table: int
    result: Result | None = None
    forfeit: bool = False  # always set when the result is "neither"
    score: tuple[Decimal, Decimal] | None = None
    drawn_games: int = 0
    unrated: bool = False  # chess: played, but not to be rated
    bouts: tuple[Bout, ...] = ()
    reason: PairingReason | None = None

    @property
    def winner(self) -> int | None:
        if self.result == "a":
            return self.a
        return self.b if self.result == "b" else None

    @property
    def pair(self) -> tuple[int, int]:
        return self.a, self.b

    def opponent_of(self, team: int) -> int:
        return self.b if team == self.a else self.a

    @property
    def loser(self) -> int | None:
        return None if self.winner is None else self.opponent_of(self.winner)


class Bye(NamedTuple):
    team: int
    kind: ByeKind = "pairing"
    group: str = ""
    late: bool = False  # the team is present: it came late, or a change of the pairing left it over

    @property
    def is_left_over(self) -> bool:
        return self.late and self.kind == "zero"

    @property
    def is_absence(self) -> bool:
        """Granted by the organiser. Unlike the others, such a bye outlasts its round being undone."""
        return self.kind != "pairing" and not self.is_left_over


class Round(NamedTuple):
    """A team with neither a fight nor a bye has missed the round."""

    fights: tuple[Fight, ...]  # in table order
    byes: tuple[Bye, ...] = ()
    state: RoundState = "closed"

    @property
    def missing(self) -> list[Fight]:
        return [fight for fight in self.fights if fight.result is None]

    @property
    def fighting(self) -> list[int]:
        return [team for fight in self.fights for team in (fight.a, fight.b)]

    @property
    def teams(self) -> list[int]:
        return self.fighting + [bye.team for bye in self.byes]

    @property
    def paired(self) -> list[int]:
        """Those whom the pairing has placed: in a fight, or with the bye for an odd number."""
        return self.fighting + [bye.team for bye in self.byes if bye.kind == "pairing"]

    @property
    def bye_holder(self) -> int | None:
        return next((bye.team for bye in self.byes if bye.kind == "pairing"), None)

    def bye_of(self, team: int) -> Bye | None:
        return next((bye for bye in self.byes if bye.team == team), None)

    def fights_of(self, team: int) -> list[Fight]:
        """Only a play-off has several."""
        return [fight for fight in self.fights if team in (fight.a, fight.b)]

    def with_byes(self, *added: Bye) -> "Round":
        return self._replace(byes=(*self.byes, *added))

    def without_bye_of(self, team: int) -> "Round":
        return self._replace(byes=tuple(bye for bye in self.byes if bye.team != team))

    @property
    def is_edited(self) -> bool:
        return any(fight.reason and fight.reason.cause == "manual" for fight in self.fights)


class RoundKey(NamedTuple):
    stage: StageKey
    number: int


def swiss_round(number: int) -> RoundKey:
    return RoundKey(SWISS, number)


class Adjustment(NamedTuple):
    """A penalty or bonus. It counts from the end of `round`; 0 is before the first."""

    team: int
    points: Decimal
    reason: str
    round: int = 0
    # A chess file's early credit for a bye in the coming round. The bye takes its place.
    advance: bool = False

    def no_later_than(self, number: int) -> "Adjustment":
        return self._replace(round=min(self.round, number))


class Apart(NamedTuple):
    """No two of these teams should meet in these rounds."""

    teams: tuple[int, ...]
    first_round: int = 1
    last_round: int | None = None

    def holds_in(self, number: int) -> bool:
        return self.first_round <= number <= (self.last_round or number)


class VirtualPoints(NamedTuple):
    """An acceleration spelled out, as TRF files give it. It counts for pairing only."""

    points: Decimal
    first_round: int
    last_round: int
    teams: tuple[int, ...]


class Amendment(NamedTuple):
    """A change of points or tie-breaks made during `round`, which the public must be told of."""

    round: int
    before: Rules
    after: Rules


class Details(NamedTuple):
    """What a rating officer needs to know of the tournament, as free text."""

    city: str = ""
    federation: str = ""
    start: str = ""
    end: str = ""
    chief_arbiter: str = ""
    deputy_arbiter: str = ""
    time_control: str = ""


@dataclass(frozen=True)
class TournamentState:
    name: str
    rules: Rules = field(default_factory=Rules)
    teams: tuple[Team, ...] = ()  # in seed order
    rounds: tuple[Round, ...] = ()
    # The rounds of each stage that follows the Swiss and has begun, in the order of play.
    later_stages: Mapping[StageKey, tuple[Round, ...]] = field(default_factory=dict)
    fixed_rounds: int | None = None  # the automatic number, once round 1 is paired
    places_shared: bool = False  # the organiser has waived the remaining play-offs
    adjustments: tuple[Adjustment, ...] = ()
    apart: tuple[Apart, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    virtual_points: tuple[VirtualPoints, ...] = ()  # overrides `rules.baku`
    baku_last: int | None = None  # the last team of group A, once round 1 is paired
    retired_id: int = 0  # the highest id of a removed team, so that no newcomer inherits it
    details: Details = field(default_factory=Details)

    @cached_property
    def team(self) -> dict[int, Team]:
        return {team.id: team for team in self.teams}

    @cached_property
    def label(self) -> dict[int, str]:
        """What each team is called wherever its club is not shown: namesakes carry theirs in brackets."""
        bearers = Counter(team.name.casefold() for team in self.teams)
        labels = {}
        for team in self.teams:
            has_namesake = bearers[team.name.casefold()] > 1
            labels[team.id] = f"{team.name} ({team.club})" if has_namesake and team.club else team.name
        return labels

    @property
    def remaining(self) -> int:
        """How many have not withdrawn."""
        return sum(not team.withdrawn for team in self.teams)

    @property
    def planned_rounds(self) -> int:
        chosen = self.rules.rounds or self.fixed_rounds
        return chosen or automatic_rounds(self.remaining)

    @property
    def published_rounds(self) -> int:
        return sum(round_.state != "draft" for round_ in self.rounds)

    @property
    def swiss_is_over(self) -> bool:
        if len(self.rounds) < self.planned_rounds:
            return False
        return self.rounds[-1].state != "draft" and not self.rounds[-1].missing

    @property
    def playoffs(self) -> tuple[Round, ...]:
        return self.stage("playoffs")

    @property
    def cut(self) -> tuple[Round, ...]:
        return self.stage("cut")

    @property
    def stages(self) -> list[StageKey]:
        """Those that have a round, in the order of play."""
        return [SWISS, *self.later_stages] if self.rounds else [*self.later_stages]

    def stage(self, stage: StageKey) -> tuple[Round, ...]:
        return self.rounds if stage == SWISS else self.later_stages.get(stage, ())

    def all_rounds(self) -> Iterator[tuple[RoundKey, Round]]:
        for stage in self.stages:
            for number, round_ in enumerate(self.stage(stage), 1):
                yield RoundKey(stage, number), round_

    @property
    def current(self) -> RoundKey | None:
        """The last round, whatever its state."""
        if not self.stages:
            return None
        stage = self.stages[-1]
        return RoundKey(stage, len(self.stage(stage)))

    @property
    def is_running(self) -> bool:
        """Whether a round is open or in draft."""
        return any(round_.state != "closed" for _, round_ in self.all_rounds())

    def find_round(self, key: RoundKey) -> Round | None:
        rounds = self.stage(key.stage)
        return rounds[key.number - 1] if 1 <= key.number <= len(rounds) else None

    def with_stage(self, stage: StageKey, rounds: tuple[Round, ...]) -> "TournamentState":
        if stage == SWISS:
            return replace(self, rounds=rounds)
        later_stages = {**self.later_stages, stage: rounds}
        if not rounds:
            del later_stages[stage]
        return replace(self, later_stages=later_stages)

    def with_round(self, key: RoundKey, round_: Round) -> "TournamentState":
        """Replace that round, or add it as the next."""
        rounds = self.stage(key.stage)
        return self.with_stage(key.stage, (*rounds[: key.number - 1], round_, *rounds[key.number :]))

    def with_team(self, changed: Team) -> "TournamentState":
        teams = [changed if team.id == changed.id else team for team in self.teams]
        return replace(self, teams=tuple(teams))

    def after_round(self, number: int) -> "TournamentState":
        """The tournament as it stood when that Swiss round ended, ready for the next to be paired.

        Absences that were announced for later rounds stay announced.
        """
        granted: dict[int, list[Absence]] = {}
        for later, round_ in enumerate(self.rounds[number:], number + 1):
            for bye in round_.byes:
                if bye.is_absence:
                    granted.setdefault(bye.team, []).append(Absence(later, bye.kind))
        teams = [team.with_absences(*granted[team.id]) if team.id in granted else team for team in self.teams]
        adjustments = [each for each in self.adjustments if each.round <= number]
        return replace(
            self,
            teams=tuple(teams),
            rounds=self.rounds[:number],
            later_stages={},
            places_shared=False,
            adjustments=tuple(adjustments),
        )

    def absences(self) -> dict[tuple[int, int], ByeKind]:
        """Granted or announced, by round and team."""
        found = {}
        for team in self.teams:
            for absence in team.absences:
                found[absence.round, team.id] = absence.kind
        for number, round_ in enumerate(self.rounds, 1):
            for bye in round_.byes:
                if bye.is_absence:
                    found[number, bye.team] = bye.kind
        return found

    def to_pair(self) -> list[Team]:
        """Who takes part in the next round, in seed order."""
        number = len(self.rounds) + 1
        absent = {team.id for team in self.teams if team.absences and team.is_absent_from(number)}
        return [team for team in self.teams if not team.withdrawn and team.id not in absent]
