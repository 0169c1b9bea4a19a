"""Files made from a tournament."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.engine.stages import stage_of
from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.standings.tiebreaks.base import Value, percent
from tournaments.engine.tournament import Bye, Fight, Round, RoundKey, TournamentState
from tournaments.engine.wording.labels import BYE_NAMES
from tournaments.engine.wording.names import round_name
from tournaments.engine.wording.readings import counts_bouts, read_result, who_won
from tournaments.formats.document import write_document
from tournaments.formats.spreadsheets import Cell, Percentage, to_csv, to_xlsx
from tournaments.formats.trf import write_trf
from tournaments.presenters.fights import area_text
from tournaments.presenters.standings import absence_mark, columns
from tournaments.presenters.text import say, words

Rows = list[list[Cell]]


def _standings(standings: Standings) -> Rows:
    tie_breaks = [column["name"] for column in columns(standings.records.tournament)]
    header: list[Cell] = [
        _("Rank"),
        _("Name"),
        _("Club"),
        _("Rating"),
        _("Played"),
        _("Won"),
        _("Drawn"),
        _("Lost"),
        _("Points"),
        *tie_breaks,
        _("Withdrawn"),
        _("Penalty or bonus"),
        _("Not ranked"),
    ]
    return [header, *map(_standings_cells, standings.rows)]


def _standings_cells(row: Row) -> list[Cell]:
    record = row.record
    team = record.team
    played, won, drawn, lost = record.tally
    tie_breaks = [_tie_break(key, working.value) for key, working in row.workings.items()]
    return [
        row.rank if record.ranked else None,
        team.name,
        team.club,
        team.rating,
        played,
        won,
        drawn,
        lost,
        record.points,
        *tie_breaks,
        _("yes") if team.withdrawn else "",
        record.adjustment or None,
        "" if record.ranked else absence_mark(row),
    ]


def _tie_break(key: str, value: Value) -> Cell:
    return Percentage(percent(Fraction(value))) if TIE_BREAKS[key].percentage else value


def _fights(state: TournamentState, rounds: Iterable[tuple[RoundKey, Round]]) -> Rows:
    header = _fights_header(state)
    rows = [header]
    for key, round_ in rounds:
        for fight in round_.fights:
            rows.append([_round(state, key, fight), *_fight_cells(state, fight)])
        for bye in round_.byes:
            rows.append([_round(state, key), *_bye_cells(state, bye)])
    for row in rows:
        row.extend([None] * (len(header) - len(row)))
    return rows


def _fights_header(state: TournamentState) -> list[Cell]:
    """A result is in words, and a score in two columns: Excel would take "2-1" for a date."""
    sport = words(state)
    sides = [sport["side_a"], sport["side_b"]]
    scores = [f"{_('Score')} ({side})" for side in sides]
    header: list[Cell] = [_("Round"), sport["table"], *sides, _("Result"), *scores, _("Area")]
    if counts_bouts(state.rules):
        header += [f"{_('Bouts won')} ({side})" for side in sides]
    elif state.rules.scoring == "games":
        header.append(_("Drawn games"))
    return header


def _round(state: TournamentState, key: RoundKey, fight: Fight | None = None) -> Cell:
    if stage_of(key).counts_for_points:
        return key.number
    return say(round_name(state, key, fight))


def _fight_cells(state: TournamentState, fight: Fight) -> list[Cell]:
    reading = read_result(state, fight)
    result = ""
    if fight.result:
        result = say(reading.without_score().told(who_won(state, fight), "a"))
    score_a, score_b = fight.score or (None, None)
    cells: list[Cell] = [
        fight.table,
        state.label[fight.a],
        state.label[fight.b],
        result,
        score_a,
        score_b,
        area_text(state, fight.table),
    ]
    if reading.bouts_won:
        cells += reading.bouts_won
    elif state.rules.scoring == "games" and fight.score:
        cells.append(fight.drawn_games)
    return cells


def _bye_cells(state: TournamentState, bye: Bye) -> list[Cell]:
    table = opponent = None
    return [table, state.label[bye.team], opponent, _(BYE_NAMES[bye.kind])]


def _pairings(standings: Standings) -> Rows:
    state = standings.records.tournament
    rounds = list(state.all_rounds())
    return _fights(state, rounds[-1:])


def _results(standings: Standings) -> Rows:
    state = standings.records.tournament
    return _fights(state, state.all_rounds())


def _workbook(standings: Standings) -> bytes:
    return to_xlsx(
        {
            _("Standings"): _standings(standings),
            _("Pairings"): _pairings(standings),
            _("Results"): _results(standings),
        }
    )


def _document(standings: Standings) -> bytes:
    return write_document(standings.records.tournament)


def _trf(standings: Standings) -> bytes:
    return write_trf(standings.records.tournament).encode()


class Download(NamedTuple):
    content_type: str
    write: Callable[[Standings], bytes]


_CSV = "text/csv; charset=utf-8"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

DOWNLOADS = {
    "standings.csv": Download(_CSV, lambda standings: to_csv(_standings(standings))),
    "pairings.csv": Download(_CSV, lambda standings: to_csv(_pairings(standings))),
    "results.csv": Download(_CSV, lambda standings: to_csv(_results(standings))),
    "tournament.xlsx": Download(_XLSX, _workbook),
    "tournament.json": Download("application/json", _document),
    "tournament.trf": Download("text/plain; charset=utf-8", _trf),
}
