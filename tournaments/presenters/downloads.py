"""Files made from an event."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.engine.standings.levels import Row, Standings
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.standings.tiebreaks.base import Value, percent
from tournaments.engine.tournament import Fight, Round, RoundKey, TournamentState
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
    header = [
        _("Rank"),
        _("Name"),
        _("Club"),
        _("Rating"),
        _("Played"),
        _("Won"),
        _("Drawn"),
        _("Lost"),
        _("Points"),
    ]
    header += [column["name"] for column in columns(standings.records.tournament)]
    header += [_("Withdrawn"), _("Penalty or bonus"), _("Not ranked")]
    return [[*header], *map(_standing, standings.rows)]


def _standing(row: Row) -> list[Cell]:
    record, team = row.record, row.record.team
    return [
        row.rank if record.ranked else None,
        team.name,
        team.club,
        team.rating,
        *record.tally,
        record.points,
        *(_tie_break(key, working.value) for key, working in row.workings.items()),
        _("yes") if team.withdrawn else "",
        record.adjustment or None,
        "" if record.ranked else absence_mark(row),
    ]


def _tie_break(key: str, value: Value) -> Cell:
    return Percentage(percent(Fraction(value))) if TIE_BREAKS[key].percentage else value


def _fights(state: TournamentState, rounds: Iterable[tuple[RoundKey, Round]]) -> Rows:
    """A result is in words, and a score in two columns: Excel would take "2-1" for a date."""
    sport = words(state)
    sides = [sport["side_a"], sport["side_b"]]
    scores = [f"{_('Score')} ({side})" for side in sides]
    header: list[Cell] = [_("Round"), sport["table"], *sides, _("Result"), *scores, _("Area")]
    if counts_bouts(state.rules):
        header += [f"{_('Bouts won')} ({side})" for side in sides]
    elif state.rules.scoring == "games":
        header.append(_("Drawn games"))

    rows: Rows = [header]
    for key, round_ in rounds:
        for fight in round_.fights:
            rows.append([_round(state, key, fight), *_fight(state, fight)])
        for bye in round_.byes:
            rows.append([_round(state, key), None, state.label[bye.team], None, _(BYE_NAMES[bye.kind])])
    return [row + [None] * (len(header) - len(row)) for row in rows]


def _round(state: TournamentState, key: RoundKey, fight: Fight | None = None) -> Cell:
    return key.number if key.stage == "rounds" else say(round_name(state, key, fight))


def _fight(state: TournamentState, fight: Fight) -> list[Cell]:
    reading = read_result(state, fight)
    result = say(reading.without_score().told(who_won(state, fight), "a")) if fight.result else ""
    cells: list[Cell] = [fight.table, state.label[fight.a], state.label[fight.b], result]
    cells += fight.score or (None, None)
    cells.append(area_text(state, fight.table))
    if reading.bouts_won:
        cells += reading.bouts_won
    elif state.rules.scoring == "games" and fight.score:
        cells.append(fight.drawn_games)
    return cells


def _pairings(standings: Standings) -> Rows:
    return _fights(standings.records.tournament, list(standings.records.tournament.all_rounds())[-1:])


def _results(standings: Standings) -> Rows:
    return _fights(standings.records.tournament, standings.records.tournament.all_rounds())


def _workbook(standings: Standings) -> bytes:
    return to_xlsx(
        {
            _("Standings"): _standings(standings),
            _("Pairings"): _pairings(standings),
            _("Results"): _results(standings),
        }
    )


class Download(NamedTuple):
    content_type: str
    write: Callable[[Standings], bytes]


_CSV = "text/csv; charset=utf-8"
DOWNLOADS = {
    "standings.csv": Download(_CSV, lambda standings: to_csv(_standings(standings))),
    "pairings.csv": Download(_CSV, lambda standings: to_csv(_pairings(standings))),
    "results.csv": Download(_CSV, lambda standings: to_csv(_results(standings))),
    "tournament.xlsx": Download(
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _workbook
    ),
    "tournament.json": Download(
        "application/json", lambda standings: write_document(standings.records.tournament)
    ),
    "tournament.trf": Download(
        "text/plain; charset=utf-8", lambda standings: write_trf(standings.records.tournament).encode()
    ),
}
