"""Small TRF files, built line by line."""

from tournaments.formats.trf import read_trf


def player(number, name, total, *cells, rating=""):
    rounds = "".join(f"  {cell:>8}" for cell in cells)
    return f"001 {number:4}      {name:33} {rating:>4}{'':28}{total:>4}     {rounds}"


FIVE_PLAYERS = [
    player(1, "Ana", "2.0", "3 w 1", "2 b 1", rating=2000),
    player(2, "Ben", "1.0", "4 b 1", "1 w 0", rating=1900),
    player(3, "Cy", "1.0", "1 b 0", "0000 - U"),
    player(4, "Dee", "0.5", "2 w 0", "5 b ="),
    player(5, "Eli", "1.5", "0000 - U", "4 w ="),
]
EVERY_RECORD = [
    "012 Spring Open",
    "022 Cork",
    "102 Ida Arbiter",
    "142 5",
    "152 W",
    "162  W 1.0    D 0.5    L 0.0    A 0.0    P 1.0",
    "192 FIDE_DUTCH_BAKU",
    "212 PTS,BH/C1,DE",
    *FIVE_PLAYERS,
    "240 H   3    2    4",
    "250       1.0   1   2    1    2",
    "260   1   4    1    4",
    "299          -0.5    1    3",
    "XXA    3  0.5  0.5",
    "XXP 2 5",
    "XXZ 1",
    "###    1 club: Köln",
]


def read(*lines, encoding="utf-8"):
    return read_trf("\n".join(lines).encode(encoding))
