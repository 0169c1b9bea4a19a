import random
import subprocess
import sys
from dataclasses import replace
from decimal import Decimal

import pytest

from tests.formats.trf_samples import EVERY_RECORD, read
from tests.made_up import closed, decided, played
from tournaments.engine.actions.entries import add_teams
from tournaments.engine.pairing.dutch import virtual_points
from tournaments.engine.rules import PRESETS, Points
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.tournament import Absence, Adjustment, Apart, Bye, Fight, Round, Team, TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.trf import read_trf, write_trf

NAMES = [
    "Jörg Müller",
    "東京A",
    "大阪B",
    "Иванов",
    "Łukasz",
    "N" * 60 + "1",
    "N" * 60 + "2",
    "Bernard, Paul",
    "=1+1",
]
ENDINGS = [("a", False), ("b", False), ("draw", False), ("a", True), ("b", True), ("neither", True)]


def points(*values):
    return Points(*map(Decimal, values))


def played_through(seed, rules=PRESETS["fide"]):
    rng = random.Random(seed)
    ids = rng.sample(range(1, 100_000), len(NAMES))
    rounds = []
    for kind in ("pairing", "full", "half", "zero"):
        *order, odd = rng.sample(ids, len(ids))
        pairs = enumerate(zip(order[::2], order[1::2], strict=True), 1)
        fights = tuple(Fight(a, b, table, *rng.choice(ENDINGS)) for table, (a, b) in pairs)
        rounds.append(Round(fights, (Bye(odd, kind),)))
    teams = tuple(
        Team(id_, name, "Köln", 1500 + n) for n, (id_, name) in enumerate(zip(ids, NAMES, strict=True))
    )
    return TournamentState("Coupe d’été", replace(rules, rounds=7), teams, tuple(rounds))


def with_last_round(tournament, state, finished):
    last = tournament.rounds[-1]
    fights = [f if n < finished else Fight(f.a, f.b, f.table) for n, f in enumerate(last.fights)]
    return replace(tournament, rounds=(*tournament.rounds[:-1], Round(tuple(fights), last.byes, state)))


def with_adjustments(tournament):
    given = [("-1.5", 0), ("2", 2), ("-10", 4)]
    pairs = zip(tournament.teams, given, strict=False)
    return replace(
        tournament, adjustments=tuple(Adjustment(t.id, Decimal(p), "Late", r) for t, (p, r) in pairs)
    )


def with_absences(tournament):
    tournament = tournament.with_team(tournament.teams[0]._replace(withdrawn=True))
    return tournament.with_team(
        tournament.teams[1]._replace(absences=(Absence(5, "half"), Absence(6, "full")))
    )


def with_points(*values):
    return replace(PRESETS["club"], points=points(*values))


TOURNAMENTS = {
    "chess": played_through(1),
    "kendo": played_through(2, PRESETS["kendo"]),
    "bye of its own": played_through(3, with_points("2", "1", "0", "1.5")),
    "quarter points": played_through(4, with_points("1", "0.5", "0", "0.25")),
    "tens": played_through(5, with_points("30", "10", "0")),
    "points for losing": played_through(7, with_points("3", "2", "1")),
    "running round": with_last_round(played_through(8), "open", 2),
    "draft": with_last_round(played_through(9), "draft", 0),
    "adjustments": with_adjustments(played_through(10)),
    "adjustments in kendo": with_adjustments(played_through(11, PRESETS["kendo"])),
    "absences": with_absences(played_through(12)),
    "accelerated": played_through(13, replace(PRESETS["fide"], baku=True, clubs_apart=True)),
}


def gacrux(tmp_path, tournament, *command):
    path = tmp_path / "tournament.trf"
    path.write_bytes(write_trf(tournament).encode())
    run = [sys.executable, "-m", *command, "-i", str(path), "-d", "T"]
    return [line.split() for line in subprocess.check_output(run, text=True).splitlines()[1:] if line]


@pytest.mark.parametrize("tournament", TOURNAMENTS.values(), ids=TOURNAMENTS)
def test_gacrux_reads_the_same_points(tournament, tmp_path):
    # Left to itself, gacrux also counts the byes announced for later rounds.
    so_far = ["-n", str(len(tournament.rounds))] if any(team.absences for team in tournament.teams) else []
    rows = gacrux(tmp_path, tournament, "gacrux.tiebreakchecker", *so_far, "-s", "-t", "PTS")
    assert [Decimal(row[2]) for row in rows] == list(TeamRecords(tournament).points.values())


def test_gacrux_obeys_the_acceleration_absences_and_pairs_kept_apart(tmp_path):
    teams = [Team(10 * n, f"Player {n}") for n in range(1, 11)]
    teams[8:] = teams[8]._replace(withdrawn=True), teams[9]._replace(absences=(Absence(1, "half"),))
    rules = replace(PRESETS["fide"], rounds=5, baku=True, initial_side="b")
    tournament = TournamentState("Open", rules, tuple(teams), apart=(Apart((10, 30)),), baku_last=40)
    pairs = gacrux(tmp_path, tournament, "gacrux.pairingchecker", "-p")
    assert pairs == [["4", "1"], ["2", "3"], ["7", "5"], ["6", "8"]]


@pytest.mark.parametrize("tournament", TOURNAMENTS.values(), ids=TOURNAMENTS)
def test_our_own_file_reads_back_with_the_same_names_and_points(tournament):
    again = read_trf(write_trf(tournament).encode()).tournament
    assert [team[1:4] for team in again.teams] == [team[1:4] for team in tournament.teams]
    assert list(TeamRecords(again).points.values()) == list(TeamRecords(tournament).points.values())
    assert (again.rules.points, len(again.adjustments)) == (
        tournament.rules.points,
        len(tournament.adjustments),
    )
    assert [each[:3] for each in again.virtual_points] == [each[:3] for each in virtual_points(tournament)]


def standings_of(tournament):
    standings = []
    for row in rank_teams(tournament).rows:
        team = row.record.team
        values = [(key, working.value) for key, working in row.workings.items()]
        standings.append((row.rank, team.name, team.withdrawn, team.absences, row.record.tally, values))
    return standings


@pytest.mark.parametrize("luck", range(5))
@pytest.mark.parametrize("rounds", [4, 6], ids=["over", "running"])
@pytest.mark.parametrize(
    "tie_breaks", [PRESETS["club"].tie_breaks, ("direct_encounter", "median_buchholz", "fide_wins"), ()]
)
def test_a_club_tournaments_own_file_gives_the_same_standings(luck, rounds, tie_breaks):
    tournament = played(11, 2, "club", luck, rounds=rounds, tie_breaks=tie_breaks)
    tournament = add_teams(
        tournament.with_team(tournament.teams[luck]._replace(withdrawn=True)), [Team(0, "Late")], "half"
    )
    tournament = decided(closed(closed(tournament)))
    assert standings_of(read_trf(write_trf(tournament).encode()).tournament) == standings_of(tournament)


def test_a_player_who_was_paired_again_elsewhere_is_no_longer_withdrawn():
    written = write_trf(played(4, 2, "club")) + "###    1 withdrawn after round: 1"
    assert not read_trf(written.encode()).tournament.team[1].withdrawn


def test_our_own_file_says_when_it_cannot_give_the_same_standings():
    tournament = played(4, 1, "kendo")
    scored = tuple(fight._replace(result="a", score=(2, 1)) for fight in tournament.rounds[0].fights)
    tournament = tournament.with_round(tournament.current, tournament.rounds[0]._replace(fights=scored))
    assert "the order may differ" in " ".join(map(str, read_trf(write_trf(tournament).encode()).notes))


def test_writing_what_was_read_changes_nothing_more():
    written = write_trf(read(*EVERY_RECORD).tournament)
    assert write_trf(read_trf(written.encode()).tournament) == written


def test_players_lines_are_ascii_so_that_columns_hold_in_any_encoding():
    lines = [line for line in write_trf(TOURNAMENTS["chess"]).splitlines() if line.startswith("001")]
    assert all(line.isascii() for line in lines)
    assert [line[14:47].strip() for line in lines[:2]] == ["Jorg Muller", "Player 2"]


def test_a_name_edited_in_the_file_outranks_our_comment():
    edited = write_trf(TOURNAMENTS["chess"]).replace("Jorg Muller", "Hans Muller")
    assert read_trf(edited.encode()).tournament.teams[0].name == "Hans Muller"


def test_a_draft_is_never_written():
    assert len(read_trf(write_trf(TOURNAMENTS["draft"]).encode()).tournament.rounds) == 3


@pytest.mark.parametrize(
    ("tournament", "cause"),
    [
        (TournamentState("Empty"), "from 1 to 9999 players"),
        (
            TournamentState("Huge", teams=tuple(Team(n, str(n)) for n in range(10_000))),
            "from 1 to 9999 players",
        ),
        (played_through(1, with_points("100.5", "1", "0")), "100.5 points do not fit"),
    ],
)
def test_what_the_format_cannot_hold_is_refused(tournament, cause):
    with pytest.raises(Refusal, match=cause):
        write_trf(tournament)
