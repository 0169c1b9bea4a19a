"""Our pairings and tie-breaks set against those of a file or of gacrux."""

from dataclasses import replace
from pathlib import Path

from tests.engine.pairing.dutch.reference import reference_pairing, reference_standings
from tournaments.engine.checks.replay import before_round
from tournaments.engine.pairing.dutch import NoLegalRound, pair_dutch
from tournaments.engine.pairing.field import Pairing
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.formats.trf import read_trf, write_trf

GENERATED = Path(__file__).parents[5] / "shared" / "chess" / "generated"
ENCOUNTER = "fide_direct_encounter"
VALUED = tuple(key for key in TIE_BREAKS if key.startswith("fide_") and key != ENCOUNTER)


def read(path):
    return read_trf(path.read_bytes()).tournament


def sorted_pairing(tournament):
    """The next round without its board order, or None if there is no legal one."""
    try:
        pairs, bye = pair_dutch(tournament)
    except NoLegalRound:
        return None
    return Pairing(sorted(pairs), bye)


def differing_rounds(tournament):
    """The rounds whose pairs, colours or bye are not those of `pair_dutch`."""
    differing = []
    for number, round_ in enumerate(tournament.rounds, 1):
        bye = next((each.team for each in round_.byes if each.kind == "pairing"), None)
        pairs = sorted((fight.a, fight.b) for fight in round_.fights)
        if sorted_pairing(before_round(tournament, number)) != (pairs, bye):
            differing.append(number)
    return differing


def paired_by_gacrux(tournament, folder):
    path = Path(folder) / "position.trf"
    path.write_text(write_trf(tournament), newline="")
    return reference_pairing(path, len(tournament.rounds) + 1)


def _rows(tournament, keys):
    standings = rank_teams(replace(tournament, rules=replace(tournament.rules, tie_breaks=keys)))
    return {row.record.team.id: row for row in standings.rows}


def differing_tie_breaks(path, after=None):
    """(start number, tie-break) wherever gacrux has another value; for direct encounter, another rank."""
    tournament, options = read(path), ["-n", after] if after else []
    tournament = tournament.after_round(after) if after else tournament
    keys = (ENCOUNTER, *VALUED)
    rows = _rows(tournament, keys)
    theirs = reference_standings(path, [TIE_BREAKS[key].short for key in keys], *options)
    differing = []
    for team, row in rows.items():
        rank, (_, *values) = theirs[team]
        differing += [
            (team, key) for key, value in zip(VALUED, values, strict=True) if row.workings[key].value != value
        ]
        differing += [(team, ENCOUNTER)] if row.rank != rank else []
    return differing
