import re
from decimal import Decimal
from pathlib import Path

import pytest

from tests.formats.mangling import assert_sound, mangled
from tests.formats.trf_samples import EVERY_RECORD, FIVE_PLAYERS, player, read
from tournaments.engine.actions.attendance import set_absence
from tournaments.engine.actions.entries import add_teams
from tournaments.engine.actions.progress import close_round
from tournaments.engine.rules import Points
from tournaments.engine.standings.records import TeamRecords
from tournaments.engine.tournament import Absence, Adjustment, Apart, Bye, Fight, Team, VirtualPoints
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.files import kind_of
from tournaments.formats.trf import read_trf, write_trf

CHESS = Path(__file__).parents[4] / "shared" / "chess"
HALF = Decimal("0.5")


def notes_of(reading):
    return " ".join(map(str, reading.notes))


@pytest.mark.skipif(not CHESS.is_dir(), reason="the collection of TRF files is not beside the project")
@pytest.mark.parametrize("folder", ["real", "generated"])
def test_files_of_other_programs_add_up_to_their_own_totals(folder):
    paths = sorted((CHESS / folder).glob("*.trf"))
    assert paths
    for path in paths:
        data = path.read_bytes()
        lines = data.decode("utf-8" if "utf8" in path.name else "latin-1").splitlines()
        totals = {int(line[4:8]): Decimal(line[80:84]) for line in lines if line.startswith("001")}
        tournament = read_trf(data).tournament
        points = TeamRecords(tournament).points
        made_up = [each for each in tournament.adjustments if not each.advance]
        assert (kind_of(data), points, made_up) == ("trf", totals, []), path.name
        assert TeamRecords(read_trf(write_trf(tournament).encode()).tournament).points == totals, path.name
        assert read_trf(write_trf(tournament).encode()).tournament.teams == tournament.teams, path.name


def test_rounds_are_in_board_order_with_white_first():
    tournament = read(*reversed(FIVE_PLAYERS)).tournament
    assert [team.id for team in tournament.teams] == [1, 2, 3, 4, 5]
    assert tournament.rounds[0].fights == (Fight(1, 3, 1, "a"), Fight(4, 2, 2, "b"))
    assert tournament.rounds[1].fights == (Fight(2, 1, 1, "b"), Fight(5, 4, 2, "draw"))
    assert tournament.rounds[1].byes == (Bye(3),)


@pytest.mark.parametrize(
    ("record", "planned", "state"),
    [
        ("", 2, "closed"),
        ("XXR 2", 2, "closed"),
        ("XXR 005", 5, "open"),
        ("142 3", 3, "open"),
        ("142 1", 2, "closed"),
    ],
)
def test_the_last_round_is_closed_only_when_no_more_are_planned(record, planned, state):
    tournament = read(record, *FIVE_PLAYERS).tournament
    assert (tournament.rules.rounds, [each.state for each in tournament.rounds]) == (
        planned,
        ["closed", state],
    )


@pytest.mark.parametrize("date", ["26/05/01", "01.05.26", "26. 05. 01"])
@pytest.mark.parametrize(("record", "planned"), [("", 7), ("142 5", 5)])
def test_dates_give_the_number_of_rounds_unless_it_is_stated(date, record, planned):
    tournament = read("132".ljust(91) + "  ".join([date] * 7), record, *FIVE_PLAYERS).tournament
    assert (tournament.planned_rounds, tournament.rounds[-1].state) == (planned, "open")


@pytest.mark.parametrize("totals", [("0.5", "0.0"), ("", "")])
def test_half_a_point_against_none_gives_the_right_points_and_says_what_it_does_not(totals):
    reading = read(player(1, "Ana", totals[0], "2 w ="), player(2, "Ben", totals[1], "1 b 0"))
    assert TeamRecords(reading.tournament).points == {1: HALF, 2: 0}
    assert reading.tournament.adjustments == (Adjustment(2, -HALF, "½–0 in round 1", 1),)
    for fact in ("“Ana” – “Ben” in round 1", "a penalty of 0.5 for “Ben”", "Sonneborn-Berger"):
        assert fact in notes_of(reading)


def test_a_game_that_both_lost_is_said_to_count_as_not_played():
    assert "ended 0–0" in notes_of(read(player(1, "Ana", "", "2 w 0"), player(2, "Ben", "", "1 b 0")))
    assert "ended 0–0" not in notes_of(read(player(1, "Ana", "", "2 w -"), player(2, "Ben", "", "1 b -")))


def test_every_record_reaches_the_tournament():
    tournament = read(*EVERY_RECORD).tournament
    assert (tournament.name, tournament.details.city, tournament.details.chief_arbiter) == (
        "Spring Open",
        "Cork",
        "Ida Arbiter",
    )
    assert tournament.rules.tie_breaks == ("fide_buchholz_cut1", "fide_direct_encounter")
    assert (tournament.rules.preset, tournament.rules.baku, tournament.baku_last) == ("fide", True, 4)
    assert {team.id: team.absences for team in tournament.teams if team.absences} == {
        1: (Absence(3, "zero"),),
        2: (Absence(3, "half"),),
        4: (Absence(3, "half"),),
    }
    assert tournament.virtual_points == (
        VirtualPoints(1, 1, 2, (1, 2)),
        VirtualPoints(HALF, 1, 1, (3,)),
        VirtualPoints(HALF, 2, 2, (3,)),
    )
    assert tournament.apart == (Apart((1, 4), 1, 4), Apart((2, 5)))
    assert tournament.adjustments == (Adjustment(3, -HALF, "TRF 299", 1),)


@pytest.mark.parametrize(
    ("white", "black", "fight"),
    [
        ("2 w +", "1 b -", Fight(1, 2, 1, "a", True)),
        ("2 - -", "1 - +", Fight(1, 2, 1, "b", True)),
        ("2 b -", "1 w -", Fight(2, 1, 1, "neither", True)),
        ("2 w 0", "1 b 0", Fight(1, 2, 1, "neither", True)),
        ("2 W d", "1 B D", Fight(1, 2, 1, "draw", unrated=True)),
        ("2 b  ", "1 w  ", Fight(2, 1, 1)),
        ("2 w 1", "1 w 0", Fight(1, 2, 1, "a")),
    ],
)
def test_both_cells_make_one_fight(white, black, fight):
    assert read(player(1, "Ana", "", white), player(2, "Ben", "", black)).tournament.rounds[0].fights == (
        fight,
    )


@pytest.mark.parametrize(
    ("record", "first_cell", "side"),
    [("", "2 w 1", "a"), ("", "2 b 1", "b"), ("XXC black1", "2 w 1", "b"), ("152 W", "2 b 1", "a")],
)
def test_the_initial_colour_is_stated_or_taken_from_round_one(record, first_cell, side):
    lines = player(1, "Ana", "1.0", first_cell), player(2, "Ben", "0.0", "1 - 0")
    assert read(record, *lines).tournament.rules.initial_side == side


def test_xxc_rank_seeds_by_position_in_the_file():
    assert [team.id for team in read("XXC rank", *reversed(FIVE_PLAYERS)).tournament.teams] == [5, 4, 3, 2, 1]


@pytest.mark.parametrize(
    "records",
    [["XXS W=3 D=1 PAB=1"], ["BBW  3.0", "BBD  1.0", "BBU  1.0"], ["162  W 3.0    D 1.0    P 1.0"], []],
)
def test_other_point_systems_are_stated_or_follow_from_the_totals(records):
    lines = (
        player(1, "Ana", "3.0", "2 w 1"),
        player(2, "Ben", "0.0", "1 b 0"),
        player(3, "Cy", "1.0", "0000 - U"),
    )
    tournament = read(*records, *lines).tournament
    assert (tournament.rules.points, tournament.adjustments) == (Points(3, 1, 0, 1), ())


@pytest.mark.parametrize(
    ("total", "byes"), [("0.0", ()), ("0.5", (Bye(3, "half"),)), ("1.0", (Bye(3, "pairing"),))]
)
def test_a_blank_round_is_the_bye_that_the_total_implies(total, byes):
    reading = read(
        player(1, "Ana", "1.0", "2 w 1"), player(2, "Ben", "0.0", "1 b 0"), player(3, "Cy", total, "-  ")
    )
    assert (reading.tournament.rounds[0].byes, reading.tournament.adjustments) == (byes, ())
    assert ("“Cy”" in notes_of(reading)) == bool(byes)


def test_a_total_that_no_bye_explains_becomes_an_adjustment():
    reading = read(player(1, "Ana", "0.5", "2 w ="), player(2, "Ben", "0.0", "1 b ="))
    assert TeamRecords(reading.tournament).points == {1: HALF, 2: 0}
    assert "penalty or bonus: “Ben”" in notes_of(reading)


@pytest.mark.parametrize("total", ["1.0", "1.5"])
def test_a_bye_of_the_coming_round_counts_once_whether_or_not_the_total_has_it(total):
    tournament = read(
        "XXR 3", player(1, "Ana", total, "2 w 1", "0000 - H"), player(2, "Ben", "0.0", "1 b 0")
    ).tournament
    assert (len(tournament.rounds), tournament.team[1].absences) == (1, (Absence(2, "half"),))
    assert TeamRecords(tournament).points == {1: Decimal(total), 2: 0}
    longer = add_teams(tournament, [Team(0, "Late")])
    assert TeamRecords(close_round(longer, longer.current)).points[1] == Decimal("1.5")
    assert TeamRecords(set_absence(tournament, 1, 2, None)).points[1] == 1


def test_an_unfinished_game_of_an_earlier_round_is_lost_by_both():
    reading = read(player(1, "Ana", "1.0", "2 w  ", "2 b 1"), player(2, "Ben", "0.0", "1 b  ", "1 w 0"))
    assert reading.tournament.rounds[0].fights == (Fight(1, 2, 1, "neither", True),)
    assert "earlier rounds: 1" in notes_of(reading)


@pytest.mark.parametrize(
    ("written", "fide_id"), [("00000000", ""), ("0  526", "526"), ("4100018", "4100018")]
)
def test_zeros_only_pad_a_fide_id(written, fide_id):
    line = player(1, "Ana", "0.0")
    assert read(f"{line[:57]}{written:>11}{line[68:]}").tournament.teams[0].fide_id == fide_id


def test_namesakes_are_told_apart():
    tournament = read(player(1, "Lee", ""), player(2, "LEE", ""), player(3, "Lee (1)", "")).tournament
    assert [team.name for team in tournament.teams] == ["Lee (1)'", "LEE (2)", "Lee (1)"]


def test_unknown_tie_breaks_are_named_and_left_out():
    reading = read("202 BH-C1,KS,SB/V2026,BH/C1", *FIVE_PLAYERS)
    assert reading.tournament.rules.tie_breaks == ("fide_buchholz_cut1", "fide_sonneborn_berger")
    assert "left out: KS" in notes_of(reading)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
def test_accents_are_read_in_any_usual_encoding(encoding):
    tournament = read(player(1, "Müller, Jörg", "0.0", rating=1850), encoding=encoding).tournament
    assert (tournament.teams[0].name, tournament.teams[0].rating) == ("Müller, Jörg", 1850)


def test_a_name_padded_by_its_bytes_does_not_shift_the_columns():
    line = player(1, "Müller, Jörg", "0.0", rating=1850).replace("Jörg  ", "Jörg")
    assert read(line).tournament.teams[0].rating == 1850


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (player(5, "Fay", "0.0"), "Start number 5 is already used on line 5"),
        (player(6, "Fay", "1.0", "9 w 1"), "number 9, which no other player has"),
        (player(6, "Fay", "1.0", "6 w 1"), "number 6, which no other player has"),
        (player(6, "Fay", "1.0", "1 w 1"), "Ana, but line 1 disagrees"),
        (player(6, "Fay", "1.0", "1 w Q"), "Round 1 reads “1 w Q”"),
        (player(6, "Fay", "many"), "“many” should be a number of points"),
        (player(6, "Fay", "0.0", *["0000 - Z"] * 51), "at most 50 rounds"),
        (player(6, "Fay" * 12, "0.0", rating=1500), "columns have slipped"),
        ("001 6 Fay 1500 0.0", "“6 Fa” should be a whole number"),
        ("142 99", "at most 50 rounds"),
        ("XXS W=0", "A win must be worth more than a loss"),
        ("012 Op\0en", "not text"),
        ("XXP 1 7", "No player has start number 7"),
        ("240 H   1    1", "Ana has both a bye and a game in round 1"),
    ],
)
def test_a_bad_line_is_refused_with_its_number_and_the_cause(line, cause):
    with pytest.raises(Refusal, match=f"^Line 6: .*{cause}"):
        read(*FIVE_PLAYERS, line)


def test_two_winners_of_one_game_are_refused():
    with pytest.raises(Refusal, match=r"Line 1: .*does not fit that of Ben on line 2"):
        read(player(1, "Ana", "1.0", "2 w 1"), player(2, "Ben", "1.0", "1 b 1"))


def test_a_mangled_file_is_read_soundly_or_refused_by_line():
    read_count = 0
    for seed in range(2000):
        try:
            tournament = read_trf(mangled("\n".join(EVERY_RECORD).encode(), seed)).tournament
        except Refusal as refusal:
            assert re.match(r"Line \d+: .|Round \d+: .|The file (has no|is not)", str(refusal)), seed
        else:
            assert_sound(tournament)
            read_count += 1
    assert 200 < read_count < 1800
