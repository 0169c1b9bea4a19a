"""A tournament to a TRF file, in the records that FIDE's pairing and tie-break checkers obey.

Each kind of record has a function that yields its lines. Rules that the format has no word for are spelled
out: an acceleration becomes virtual points for runs of start numbers, clubs that are kept apart become
forbidden pairings, and a withdrawal becomes zero-point byes. What still has no place, such as a club or a name
beyond ASCII, goes into comments that the reader takes back.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import chain
from typing import NamedTuple

from tournaments.engine.pairing.dutch import virtual_points
from tournaments.engine.rules import PRESETS, ZERO, Points
from tournaments.engine.standings.levels import Row
from tournaments.engine.standings.records import RoundOutcome
from tournaments.engine.standings.table import rank_teams
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Absence, Adjustment, Apart, Team, TournamentState
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.trf.fields import (
    BYE_LETTERS,
    DETAIL_RECORDS,
    SYSTEM_CODES,
    plain_letters,
    short_name,
    tie_break_codes,
)

MAX_PLAYERS = 9_999


class _Letters(NamedTuple):
    played: str
    unrated: str
    forfeit: str


_RESULT_LETTERS = {
    "win": _Letters(played="1", unrated="W", forfeit="+"),
    "draw": _Letters(played="=", unrated="D", forfeit="D"),
    "loss": _Letters(played="0", unrated="L", forfeit="-"),
    "pending": _Letters(played=" ", unrated=" ", forfeit=" "),
}
_LETTER_WITHOUT_A_FIGHT = {str(kind): letter for kind, letter in BYE_LETTERS.items()}

StartNumbers = dict[int, int]


def write_trf(tournament: TournamentState) -> str:
    """The published Swiss rounds. Start numbers follow the seed order."""
    if not 1 <= len(tournament.teams) <= MAX_PLAYERS:
        raise Refusal(gettext_noop("A TRF file holds from 1 to %(limit)s players."), limit=MAX_PLAYERS)
    published = tournament.published_rounds
    if published < len(tournament.rounds):
        tournament = replace(tournament.after_round(published), adjustments=tournament.adjustments)
    numbers = {team.id: number for number, team in enumerate(tournament.teams, 1)}
    rows = sorted(rank_teams(tournament).rows, key=lambda row: numbers[row.record.team.id])
    lines = [
        *_headers(tournament),
        *_settings(tournament),
        *_point_system(tournament.rules.points),
        *(_player(row, numbers) for row in rows),
        *_announced_byes(tournament, numbers),
        *_acceleration(tournament, numbers),
        *_kept_apart(tournament, numbers),
        *_adjustments(tournament, rows, numbers),
        *_comments_on_players(tournament),
        *_comments_on_the_standings(tournament),
    ]
    return "".join(f"{line}\r\n" for line in lines)


def _headers(tournament: TournamentState) -> list[str]:
    values = {
        "012": tournament.name,
        "062": str(len(tournament.teams)),
        "072": str(sum(bool(team.rating) for team in tournament.teams)),
        "092": "Individual: Swiss-System",
        **{code: getattr(tournament.details, key) for code, key in DETAIL_RECORDS.items()},
    }
    return [f"{code} {value}" for code, value in sorted(values.items()) if value]


def _settings(tournament: TournamentState) -> Iterator[str]:
    rules, codes = tournament.rules, tie_break_codes()
    yield f"142 {max(tournament.planned_rounds, len(tournament.rounds))}"
    yield f"152 {'W' if rules.initial_side == 'a' else 'B'}"
    if rules.pairing in SYSTEM_CODES:
        yield f"192 {SYSTEM_CODES[rules.pairing]}"
    if all(key in codes for key in rules.tie_breaks):
        yield "212 " + ",".join(["PTS", *(codes[key] for key in rules.tie_breaks)])


def _point_system(points: Points) -> Iterator[str]:
    if points == PRESETS["fide"].points:
        return
    values = {
        "W": points.win,
        "D": points.draw,
        "L": points.loss,
        "A": ZERO,  # absent
        "P": points.for_bye("pairing"),
    }
    # gacrux rounds every value to the decimals that it sees in the first three.
    places = max(1, *map(_decimal_places, values.values()))
    settings = [letter + _four_wide(value, places) for letter, value in values.items()]
    yield "162  " + "    ".join(settings)


def _decimal_places(value: Decimal) -> int:
    _, _, decimals = number_text(value).partition(".")
    return len(decimals)


def _four_wide(value: Decimal, places: int = 1) -> str:
    """With as many of these decimal places as fit."""
    spellings = [f"{value:4.{each}f}" for each in range(places, 0, -1)]
    spellings.append(f"{number_text(value):>4}")
    for text in spellings:
        if len(text) == 4 and Decimal(text) == value:
            return text
    raise Refusal(
        gettext_noop("%(points)s points do not fit the four columns that a TRF file has for them."),
        points=number_text(value),
    )


def _player(row: Row, numbers: StartNumbers) -> str:
    team = row.record.team
    number = numbers[team.id]
    sex, title, federation, born = map(plain_letters, (team.sex, team.title, team.federation, team.born))
    fide_id = team.fide_id if team.fide_id.isascii() and team.fide_id.isdecimal() else ""
    own_fields = (
        f"001 {number:4} {sex:1.1}{title:>3.3} {short_name(team.name, number):33} {team.rating or '':4} "
        f"{federation:3.3} {fide_id:>11.11} {born:10.10} {_four_wide(row.record.points)} {row.rank:4}"
    )
    cells = [_cell(outcome, numbers) for outcome in row.record.outcomes]
    return "  ".join([own_fields, *cells])


def _cell(outcome: RoundOutcome, numbers: StartNumbers) -> str:
    fight = outcome.fight
    if fight is None:
        letter = _LETTER_WITHOUT_A_FIGHT.get(outcome.kind, "Z")
        return f"0000 - {letter}"
    letters = _RESULT_LETTERS[outcome.kind]
    if fight.forfeit:
        letter = letters.forfeit
    elif fight.unrated:
        letter = letters.unrated
    else:
        letter = letters.played
    if outcome.side == "a":
        return f"{numbers[fight.b]:4} w {letter}"
    return f"{numbers[fight.a]:4} b {letter}"


def _listed(numbers: Iterable[int]) -> str:
    return " ".join(f"{number:4}" for number in numbers)


def _rounds_out(tournament: TournamentState, team: Team) -> Iterable[Absence]:
    coming = range(len(tournament.rounds) + 1, tournament.planned_rounds + 1)
    if team.withdrawn:
        return [Absence(number, "zero") for number in coming]
    return [absence for absence in team.absences if absence.round in coming]


def _announced_byes(tournament: TournamentState, numbers: StartNumbers) -> Iterator[str]:
    absent: dict[Absence, list[int]] = {}
    for team in tournament.teams:
        for absence in _rounds_out(tournament, team):
            absent.setdefault(absence, []).append(numbers[team.id])
    for absence, players in sorted(absent.items()):
        yield f"240 {BYE_LETTERS[absence.kind]} {absence.round:3} {_listed(players)}"


def _acceleration(tournament: TournamentState, numbers: StartNumbers) -> Iterator[str]:
    for each in virtual_points(tournament):
        players = sorted(numbers[team] for team in each.teams)
        for run in _runs(players):
            ends = _listed([min(run), max(run)])
            yield f"250      {_four_wide(each.points)} {each.first_round:3} {each.last_round:3} {ends}"


def _runs(numbers: list[int]) -> list[list[int]]:
    """[1, 2, 3, 7, 8] gives [1, 2, 3] and [7, 8]."""
    runs: list[list[int]] = []
    previous = None
    for number in numbers:
        if number - 1 != previous:
            runs.append([])
        runs[-1].append(number)
        previous = number
    return runs


def _kept_apart(tournament: TournamentState, numbers: StartNumbers) -> Iterator[str]:
    clubs: dict[str, list[int]] = {}
    for team in tournament.teams:
        if team.club and tournament.rules.clubs_apart:
            clubs.setdefault(team.club.casefold(), []).append(team.id)
    club_mates = [Apart(tuple(mates)) for mates in clubs.values() if len(mates) > 1]
    for each in (*tournament.apart, *club_mates):
        last = each.last_round or max(tournament.planned_rounds, each.first_round)
        yield f"260 {each.first_round:3} {last:3} {_listed(numbers[team] for team in each.teams)}"


def _adjustments(tournament: TournamentState, rows: list[Row], numbers: StartNumbers) -> Iterator[str]:
    adjustments = [each for each in tournament.adjustments if not each.advance]
    # The format values a forfeit loss as an absence. Here it is worth a loss, so it gets a bonus.
    for row in rows:
        for number, outcome in enumerate(row.record.outcomes, 1):
            if outcome.kind == "loss" and outcome.points and not outcome.played:
                adjustments.append(Adjustment(row.record.team.id, outcome.points, reason="", round=number))
    for each in adjustments:
        number = min(each.round, len(tournament.rounds))
        yield f"299          {_four_wide(each.points)}  {number:3} {numbers[each.team]:4}"


def _comments_on_players(tournament: TournamentState) -> Iterator[str]:
    """Other programs skip comments, and we read them back."""
    for number, team in enumerate(tournament.teams, 1):
        if short_name(team.name, number) != team.name:
            yield f"### {number:4} name: {team.name}"
        if team.club:
            yield f"### {number:4} club: {team.club}"
        if team.withdrawn:
            yield f"### {number:4} withdrawn after round: {len(tournament.rounds)}"


def _has_scores(tournament: TournamentState) -> bool:
    fights = chain.from_iterable(round_.fights for round_ in tournament.rounds)
    return any(fight.score for fight in fights)


def _comments_on_the_standings(tournament: TournamentState) -> Iterator[str]:
    rules = tournament.rules
    if rules.pairing not in SYSTEM_CODES:
        yield f"### swissapp pairing: {rules.pairing}"
    if not tie_break_codes().keys() >= set(rules.tie_breaks):
        yield f"### swissapp tie-breaks: {', '.join(rules.tie_breaks)}"
    if _has_scores(tournament) or any(tournament.later_stages.values()):
        yield "### swissapp left out: scores, play-offs and the top cut"
