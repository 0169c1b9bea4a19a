"""Files made from an event."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.engine.standings.table import Row, Standings
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.standings.tiebreaks.base import Value, percent
from tournaments.engine.tournament import Event, Fight, Round, RoundKey
from tournaments.engine.wording.labels import BYE_NAMES
from tournaments.engine.wording.readings import counts_bouts, read_result, who_won
from tournaments.engine.wording.vocabulary import round_name
from tournaments.formats.document import write_document
from tournaments.formats.spreadsheets import Cell, Percentage, to_csv, to_xlsx
from tournaments.formats.trf import write_trf
from tournaments.presenters.fights import area_text
from tournaments.presenters.standings import absence_mark, columns
from tournaments.presenters.text import say, words

Rows = list[list[Cell]]


def _standings(table: Standings) -> Rows:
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
    header += [column["name"] for column in columns(table.ledger.event)]
    header += [_("Withdrawn"), _("Penalty or bonus"), _("Not ranked")]
    return [[*header], *map(_standing, table.rows)]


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


def _fights(event: Event, rounds: Iterable[tuple[RoundKey, Round]]) -> Rows:
    """A result is in words, and a score in two columns: Excel would take "2-1" for a date."""
    sport = words(event)
    sides = [sport["side_a"], sport["side_b"]]
    scores = [f"{_('Score')} ({side})" for side in sides]
    header: list[Cell] = [_("Round"), sport["table"], *sides, _("Result"), *scores, _("Area")]
    if counts_bouts(event.rules):
        header += [f"{_('Bouts won')} ({side})" for side in sides]
    elif event.rules.scoring == "games":
        header.append(_("Drawn games"))

    rows: Rows = [header]
    for key, round_ in rounds:
        for fight in round_.fights:
            rows.append([_round(event, key, fight), *_fight(event, fight)])
        for bye in round_.byes:
            rows.append([_round(event, key), None, event.label[bye.team], None, _(BYE_NAMES[bye.kind])])
    return [row + [None] * (len(header) - len(row)) for row in rows]


def _round(event: Event, key: RoundKey, fight: Fight | None = None) -> Cell:
    return key.number if key.stage == "rounds" else say(round_name(event, key, fight))


def _fight(event: Event, fight: Fight) -> list[Cell]:
    reading = read_result(event, fight)
    result = say(reading.without_score().told(who_won(event, fight), "a")) if fight.result else ""
    cells: list[Cell] = [fight.table, event.label[fight.a], event.label[fight.b], result]
    cells += fight.score or (None, None)
    cells.append(area_text(event, fight.table))
    if reading.bouts_won:
        cells += reading.bouts_won
    elif event.rules.scoring == "games" and fight.score:
        cells.append(fight.drawn_games)
    return cells


def _pairings(table: Standings) -> Rows:
    return _fights(table.ledger.event, list(table.ledger.event.all_rounds())[-1:])


def _results(table: Standings) -> Rows:
    return _fights(table.ledger.event, table.ledger.event.all_rounds())


def _workbook(table: Standings) -> bytes:
    return to_xlsx(
        {_("Standings"): _standings(table), _("Pairings"): _pairings(table), _("Results"): _results(table)}
    )


class Download(NamedTuple):
    content_type: str
    write: Callable[[Standings], bytes]


_CSV = "text/csv; charset=utf-8"
DOWNLOADS = {
    "standings.csv": Download(_CSV, lambda table: to_csv(_standings(table))),
    "pairings.csv": Download(_CSV, lambda table: to_csv(_pairings(table))),
    "results.csv": Download(_CSV, lambda table: to_csv(_results(table))),
    "tournament.xlsx": Download(
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _workbook
    ),
    "tournament.json": Download("application/json", lambda table: write_document(table.ledger.event)),
    "tournament.trf": Download(
        "text/plain; charset=utf-8", lambda table: write_trf(table.ledger.event).encode()
    ),
}
