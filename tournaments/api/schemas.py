"""What the API takes and gives.

Replies are plain pydantic models. Ninja's own Schema would check each one again when it is put into another.
"""

from decimal import Decimal
from typing import Any, Literal

from ninja import Field, Schema
from pydantic import BaseModel

from tournaments.engine import limits
from tournaments.engine.stages import STAGES
from tournaments.engine.tournament import Result, RoundState, StageKey


class Problem(BaseModel):
    detail: str


class Body(Schema):
    """A misspelt key is refused, where passing over it would store something other than was meant."""

    model_config = {"extra": "forbid"}


def _echoed() -> Any:
    return Field(None, description="Passed over, so that what was read can be sent back.")


class _Team(BaseModel):
    name: str
    club: str = ""
    rating: int | None = None
    members: list[str] = []


class NewTeam(_Team, Body):
    id: Any = _echoed()
    withdrawn: Any = _echoed()


class TeamOut(_Team):
    id: int
    withdrawn: bool


class NewTeams(Body):
    teams: list[NewTeam] = Field(max_length=limits.MAX_TEAMS)
    missed: Literal["zero", "half", "full"] = Field(
        "zero", description="What each round already played is worth."
    )


class NewTournament(Body):
    name: str
    rules: dict[str, Any] = Field(
        {}, description="As in a tournament document.", examples=[{"preset": "club"}]
    )
    teams: list[NewTeam] = Field([], max_length=limits.MAX_TEAMS)
    visibility: Literal["unlisted", "listed", "private"] = "unlisted"


class Summary(BaseModel):
    slug: str
    name: str
    url: str


class TournamentOut(Summary):
    revision: str
    rules: dict[str, Any]
    planned_rounds: int
    rounds: list[str] = Field(description="The published rounds, as they are named in addresses.")
    final: bool
    teams: list[TeamOut]


class StandingOut(BaseModel):
    rank: int
    team: int
    name: str
    points: int | float
    tie_breaks: dict[str, int | float]
    played: int
    won: int
    drawn: int
    lost: int
    withdrawn: bool
    ranked: bool = Field(description="False for whoever withdrew without taking part. They come last.")
    ahead_by: str | None = Field(description="The rule that puts this row above the next.")


class FightOut(BaseModel):
    table: int
    a: int
    b: int
    result: Result | None
    forfeit: bool
    score: list[int | float] | None
    drawn_games: int
    group: str
    why: str
    version: str


class ByeOut(BaseModel):
    team: int
    kind: str


class RoundOut(BaseModel):
    round: str
    stage: StageKey = Field(json_schema_extra={"enum": [*STAGES]})
    number: int
    state: RoundState
    fights: list[FightOut]
    byes: list[ByeOut]


class ResultIn(Body):
    result: Result | None
    forfeit: bool = False
    score: tuple[Decimal, Decimal] | None = None
    drawn_games: int = Field(0, ge=0, le=99)
    version: str | None = Field(
        None, description="The fight's version. Needed to replace a result that is in."
    )
    table: Any = _echoed()
    a: Any = _echoed()
    b: Any = _echoed()
    group: Any = _echoed()
    why: Any = _echoed()


class Progress(BaseModel):
    final: bool
    draft: bool = Field(description="The next round is a draft, and shows nowhere until it is published.")
    round: RoundOut | None
