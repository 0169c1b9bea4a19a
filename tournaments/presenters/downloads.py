"""Files made from an event."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.engine.event import Event, Round, RoundKey
from tournaments.engine.labels import BYE_NAMES
from tournaments.engine.standings import Standings
from tournaments.engine.verdicts import verdict_name
from tournaments.engine.words import round_name
from tournaments.formats.document import write_document
from tournaments.formats.spreadsheets import Cell, to_csv, to_xlsx
from tournaments.formats.trf import write_trf
from tournaments.presenters.fights import area_text
from tournaments.presenters.standings import columns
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
    rows: Rows = [[*header, *(column["name"] for column in columns(table.ledger.event)), _("Withdrawn")]]
    for row in table.rows:
        record, team = row.record, row.record.team
        values = [working.value for working in row.workings.values()]
        withdrawn = _("yes") if team.withdrawn else ""
        rows.append(
            [row.rank, team.name, team.club, team.rating, *record.tally, record.points, *values, withdrawn]
        )
    return rows


def _fights(event: Event, rounds: Iterable[tuple[RoundKey, Round]]) -> Rows:
    """A result is in words, and a score in two columns: Excel would take "2-1" for a date."""
    sport = words(event)
    sides = [sport["side_a"], sport["side_b"]]
    scores = [f"{_('Score')} ({side})" for side in sides]
    rows: Rows = [[_("Round"), sport["table"], *sides, _("Result"), *scores, _("Area")]]
    for key, round_ in rounds:
        name: Cell = key.number if key.stage == "rounds" else say(round_name(event, key))
        for fight in round_.fights:
            result = say(verdict_name(event, fight._replace(score=None))) if fight.result else ""
            teams = [event.team[fight.a].name, event.team[fight.b].name]
            rows.append(
                [
                    name,
                    fight.table,
                    *teams,
                    result,
                    *(fight.score or (None, None)),
                    area_text(event, fight.table),
                ]
            )
        rows += [
            [name, None, event.team[bye.team].name, None, _(BYE_NAMES[bye.kind]), None, None, ""]
            for bye in round_.byes
        ]
    return rows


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
