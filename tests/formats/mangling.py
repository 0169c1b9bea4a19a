"""Damage as files suffer it, and what must hold of whatever is still read."""

import random

from tournaments.engine.standings.table import rank_teams
from tournaments.formats.document import read_document, write_document

SCRAPS = [
    *(bytes([byte]) for byte in b"0123456789 \t\n\r,;\"'-+=./:#()wbUHZF\x00\x1b\x85\xe9\xff"),
    *(
        text.encode()
        for text in ["½", "²", "٣", "東", "\u202e", "\u0301", "ß", "%s", "NaN", "1e9", "-1", "bye"]
    ),
    b"9" * 5000,
    b"x" * 150,
]


def mangled(data, seed):
    rng = random.Random(seed)
    for _ in range(rng.choice([1, 1, 2, 5])):
        lines = data.split(b"\n")
        at, line = rng.randrange(len(data) + 1), rng.randrange(len(lines))
        scrap = rng.choice(SCRAPS)
        data = rng.choice(
            [
                *[data[:at] + scrap + data[at + 1 :]] * 4,
                data[:at] + scrap + data[at:],
                data[:at] + data[at + rng.randint(1, 12) :],
                data[:at],
                b"\n".join(lines[:line] + lines[line + 1 :]),
                b"\n".join([*lines[:line], rng.choice(lines), *lines[line:]]),
            ]
        )
    return data


def assert_sound(tournament):
    """It has standings, and passes unchanged through the document, whose reader checks every limit."""
    ids = {team.id for team in tournament.teams}
    for round_ in tournament.rounds:
        assert len(set(round_.teams)) == len(round_.teams)
        assert set(round_.teams) <= ids
    assert len(rank_teams(tournament).rows) == len(tournament.teams)
    assert read_document(write_document(tournament)) == tournament
