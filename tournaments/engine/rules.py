"""The settings of a tournament, and the presets that fill them in."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal, NamedTuple

Side = Literal["a", "b"]
ByeKind = Literal["pairing", "full", "half", "zero"]
Scoring = Literal["kendo", "boards", "games"]
Vocabulary = Literal["kendo", "chess", "cards"]

ZERO = Decimal(0)
TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")  # of chess players, highest first
CHAIN = ("buchholz", "median_buchholz", "sonneborn_berger", "direct_encounter", "point_differential")


class Points(NamedTuple):
    win: Decimal
    draw: Decimal
    loss: Decimal
    bye: Decimal | None = None  # None: worth a win

    def for_bye(self, kind: ByeKind) -> Decimal:
        if kind == "pairing":
            return self.win if self.bye is None else self.bye
        return {"full": self.win, "half": self.draw, "zero": ZERO}[kind]


def chain_led_by(leader: str) -> tuple[str, ...]:
    return (leader, *(rule for rule in CHAIN if rule != leader))


def automatic_rounds(teams: int) -> int:
    """The smallest r with 2^r ≥ teams, and at least 1."""
    return max(1, (teams - 1).bit_length()) if teams else 1


@dataclass(frozen=True, slots=True)
class Rules:
    preset: str = "kendo"  # Where the settings came from. No rule reads it.
    rounds: int | None = None
    points: Points = Points(Decimal(3), Decimal(1), ZERO)  # noqa: RUF009
    pairing: str = "neighbours"  # as in `pairing.systems`
    sides: bool = False
    tie_breaks: tuple[str, ...] = CHAIN
    avoid_repeats: bool = True
    critical_places: int = 3
    words: Vocabulary = "kendo"
    seed: int = 0  # for `random` pairing
    clubs_apart: bool = False
    clubs_apart_first: bool = False  # in round 1 only
    areas: int = 0  # shiaijo or courts; 0 gives every fight its own table
    drafts: bool = False
    scoring: Scoring = "kendo"
    team_size: int = 1
    best_of: int = 3
    top_cut: int = 0
    third_place: bool = False
    baku: bool = False
    initial_side: Side = "a"  # FIDE's initial colour

    @property
    def has_sheets(self) -> bool:
        return self.scoring == "kendo" or (self.scoring == "boards" and self.team_size > 1)

    def keeps_clubs_apart(self, round_number: int) -> bool:
        return self.clubs_apart or (self.clubs_apart_first and round_number == 1)


_CHESS_POINTS = Points(Decimal(1), Decimal("0.5"), ZERO)

PRESETS = {
    "kendo": Rules(),
    "club": Rules(
        preset="club",
        points=_CHESS_POINTS,
        pairing="halves",
        sides=True,
        tie_breaks=("buchholz", "sonneborn_berger"),
        critical_places=0,
        words="chess",
        scoring="boards",
    ),
    "cards": Rules(
        preset="cards",
        pairing="random",
        tie_breaks=("omw", "gw", "ogw"),
        critical_places=0,
        words="cards",
        scoring="games",
    ),
    "fide": Rules(
        preset="fide",
        points=_CHESS_POINTS,
        pairing="dutch",
        sides=True,
        tie_breaks=("fide_buchholz_cut1", "fide_buchholz", "fide_sonneborn_berger"),
        critical_places=0,
        words="chess",
        scoring="boards",
    ),
}


def rules_for_new_tournament(preset: str) -> Rules:
    """What the pages start from. A preset itself never changes, since only differences from it are stored."""
    return replace(PRESETS[preset], clubs_apart_first=preset == "kendo")
