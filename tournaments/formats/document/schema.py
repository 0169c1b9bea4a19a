"""The shape of a tournament document. Whether its contents make sense is the engine's to say."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from tournaments.engine import limits
from tournaments.engine.rules import ByeKind, Scoring, Side, Vocabulary
from tournaments.engine.tournament import Cause, Result, RoundState

FORMAT = "swissapp/1"

Id = Annotated[int, Meta(ge=0, le=limits.MAX_TEAM_ID)]
MemberId = Annotated[int, Meta(ge=1, le=limits.MAX_TEAM_ID)]
RoundNumber = Annotated[int, Meta(ge=1, le=limits.MAX_ROUNDS)]
RoundsPlayed = Annotated[int, Meta(ge=0, le=limits.MAX_ROUNDS)]
Count = Annotated[int, Meta(ge=0, le=limits.MAX_TEAMS)]
Letters = Annotated[str, Meta(pattern="^[A-Z]{0,3}$")]


class Part(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A misspelt key is refused, because ignoring it would give another result without a word."""


class PointsPart(Part):
    win: Decimal | UnsetType = UNSET
    draw: Decimal | UnsetType = UNSET
    loss: Decimal | UnsetType = UNSET
    bye: Decimal | UnsetType | None = UNSET


class RulesPart(Part):
    preset: Literal["kendo", "club", "cards", "fide"] | UnsetType = UNSET
    rounds: int | None = None
    points: PointsPart | tuple[Decimal, ...] | UnsetType = UNSET
    pairing: str | UnsetType = UNSET
    sides: bool | UnsetType = UNSET
    tie_break: str | UnsetType = UNSET
    tie_breaks: tuple[str, ...] | UnsetType = UNSET
    avoid_repeats: bool | UnsetType = UNSET
    critical_places: int | UnsetType = UNSET
    words: Vocabulary | UnsetType = UNSET
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] | UnsetType = UNSET
    clubs_apart: bool | UnsetType = UNSET
    clubs_apart_first: bool | UnsetType = UNSET
    areas: int | UnsetType = UNSET
    drafts: bool | UnsetType = UNSET
    scoring: Scoring | UnsetType = UNSET
    team_size: int | UnsetType = UNSET
    best_of: int | UnsetType = UNSET
    top_cut: int | UnsetType = UNSET
    third_place: bool | UnsetType = UNSET
    baku: bool | UnsetType = UNSET
    initial_side: Side | UnsetType = UNSET


class AbsencePart(Part):
    round: RoundNumber
    kind: Literal["full", "half", "zero"]


class TeamPart(Part, forbid_unknown_fields=False):
    id: Id
    name: str
    club: str | None = ""
    rating: int | None = None
    members: tuple[str, ...] = ()
    withdrawn: bool = False
    checked_in: bool = False
    table: int | None = None
    absences: tuple[AbsencePart, ...] = ()
    title: str = ""
    fide_id: str = ""
    federation: str = ""
    sex: str = ""
    born: str = ""
    member_ids: tuple[MemberId, ...] = ()
    retired_member_id: Id = 0


class ReasonPart(Part, array_like=True):
    group: Letters
    points_a: Decimal
    points_b: Decimal
    cause: Cause
    meetings: Count = 0
    others: Count = 0


class BoutPart(Part):
    a: str = ""
    b: str = ""
    calls: tuple[str, ...] = ()
    a_member: Id | None = None  # None: the first member of that name
    b_member: Id | None = None


class FightPart(Part):
    a: Id
    b: Id
    result: Result | UnsetType | None = UNSET
    table: Annotated[int, Meta(ge=1, le=limits.MAX_TABLE)] | None = None  # None: its place in the list
    forfeit: bool = False
    score: tuple[Decimal, Decimal] | None = None
    drawn_games: Annotated[int, Meta(ge=0, le=99)] = 0
    unrated: bool = False
    bouts: tuple[BoutPart, ...] = ()
    note: ReasonPart | None = None


class ByePart(Part):
    team: Id
    kind: ByeKind | UnsetType = UNSET
    group: Letters = ""
    late: bool = False


class RoundPart(Part, omit_defaults=False):
    fights: tuple[FightPart, ...] = ()
    byes: tuple[ByePart, ...] = ()
    state: RoundState | UnsetType = UNSET


class AdjustmentPart(Part):
    team: Id
    points: Decimal
    reason: str
    round: RoundsPlayed = 0
    advance: bool = False


class ApartPart(Part):
    teams: tuple[Id, ...]
    first_round: RoundNumber = 1
    last_round: RoundNumber | None = None


class VirtualPointsPart(Part):
    points: Decimal
    first_round: RoundNumber
    last_round: RoundNumber
    teams: tuple[Id, ...]


class AmendmentPart(Part):
    round: RoundsPlayed
    before: RulesPart
    after: RulesPart


class DetailsPart(Part):
    city: str = ""
    federation: str = ""
    start: str = ""
    end: str = ""
    chief_arbiter: str = ""
    deputy_arbiter: str = ""
    time_control: str = ""


Rounds = Annotated[tuple[RoundPart, ...], Meta(max_length=limits.MAX_ROUNDS + 1)]


class Document(Part, forbid_unknown_fields=False, kw_only=True):
    format: str
    name: str = ""
    rules: RulesPart | UnsetType = UNSET
    teams: Annotated[tuple[TeamPart, ...], Meta(max_length=limits.MAX_TEAMS)]
    rounds: Rounds | UnsetType = UNSET
    playoffs: Rounds = ()
    cut: Rounds = ()
    fixed_rounds: RoundNumber | None = None
    places_shared: bool = False
    adjustments: tuple[AdjustmentPart, ...] = ()
    apart: tuple[ApartPart, ...] = ()
    amendments: tuple[AmendmentPart, ...] = ()
    virtual_points: tuple[VirtualPointsPart, ...] = ()
    baku_last: Id | None = None
    retired_id: Id = 0
    details: DetailsPart | None = None
