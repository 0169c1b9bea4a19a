import pytest

from tournaments.engine.rules import PRESETS
from tournaments.engine.tournament import Team, TournamentState

EVENING = (
    "Round 1\n1. Ana - Dee 1-0\n2. Ben ½-½ Cy\nEli bye\n\nRound 2:\nEli vs Ana 0:1\nDee - Ben +/-\nBye: Cy\n"
)


def tournament_of(*names, preset="club"):
    return TournamentState(
        "Club night", PRESETS[preset], tuple(Team(n, name) for n, name in enumerate(names, 1))
    )


FIVE = tournament_of("Ana", "Dee", "Ben", "Cy", "Eli")


with_and_without_a_list = pytest.mark.parametrize(
    "tournament", [FIVE, tournament_of()], ids=["listed", "unlisted"]
)
