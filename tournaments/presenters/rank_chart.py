"""A team's rank after each round, as the dots of a line drawing."""

from typing import TypedDict

from tournaments.engine.tournament import Team
from tournaments.selectors.snapshots import Snapshot

# Where the dots lie in the drawing, which is 320 by 130.
_LEFT = 20
_TOP = 24
_WIDTH = 280
_HEIGHT = 76

_ROOM_FOR_LABELS = 15  # With more rounds than this, only some dots are labelled.
_LABEL_EVERY = 4


class Dot(TypedDict):
    round: str
    rank: str
    x: str
    y: str
    labelled: bool


class RankChart(TypedDict):
    dots: list[Dot]
    polyline: str
    ranks: str  # for a screen reader


def rank_chart(snapshot: Snapshot, team: Team) -> RankChart | None:
    """The team's best rank is at the top, and its worst at the bottom."""
    rounds = len(snapshot.public.rounds)
    if rounds < 2 or not snapshot.row[team.id].record.ranked:
        return None
    ranks = [rank_of[team.id] for rank_of in snapshot.ranks_by_round]
    best = min(ranks)
    spread = max(1, max(ranks) - best)
    dots: list[Dot] = []
    for index, rank in enumerate(ranks):
        dots.append(
            {
                "round": str(index + 1),
                "rank": str(rank),
                "x": str(_LEFT + _WIDTH * index // (rounds - 1)),
                "y": str(_TOP + _HEIGHT * (rank - best) // spread),
                "labelled": rounds <= _ROOM_FOR_LABELS or index % _LABEL_EVERY == 0,
            }
        )
    return {
        "dots": dots,
        "polyline": " ".join(f"{dot['x']},{dot['y']}" for dot in dots),
        "ranks": ", ".join(dot["rank"] for dot in dots),
    }
