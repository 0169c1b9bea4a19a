"""Every record but the players': headers, settings, announced byes, acceleration and penalties.

`_READERS` gives the method that takes in each code. Many things have two codes, FIDE's own and an older one
from the TRFx extensions, such as 142 and XXR for the number of rounds. The methods only collect what the file
says. What it leaves unsaid is inferred later, once every line is in.
"""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import NamedTuple

from tournaments.engine.limits import MAX_NAME_LENGTH, MAX_ROUNDS, MAX_TEAMS
from tournaments.engine.rules import Side
from tournaments.engine.text import clean_text
from tournaments.engine.tournament import Adjustment, Apart, Team, VirtualPoints
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.trf import fields
from tournaments.formats.trf.fields import columns, points_value, round_number, whole_number
from tournaments.formats.trf.players import Cell, Player

# The letters of record 162, the codes of XXS and bbpPairings' own records. The rest follow from these.
_POINT_CODES = {
    **dict.fromkeys(("W", "WW", "BW", "BBW"), "win"),
    **dict.fromkeys(("D", "WD", "BD", "BBD"), "draw"),
    **dict.fromkeys(("L", "WL", "BL", "BBL"), "loss"),
    **dict.fromkeys(("P", "PAB", "BBU"), "bye"),
}
_AFTER_THE_LAST_ROUND = 999
_DATE = re.compile(r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}")
_POINT_SETTING = re.compile(r"\b(?P<code>[A-Z]{1,3})[ =]{0,9}(?P<value>[-+]?[\d.]+(?:,\d+)?)")
_OWN_COMMENT = re.compile(r"### +(?:(?P<start_number>\d{1,4}) )?(?P<subject>[a-z -]{1,30}): (?P<text>.+)")

_CODE = columns(1, 3)
_AFTER_CODE = columns(4)
_TEXT = columns(5)
_VIRTUAL_POINTS_WIDTH = 5  # for each round of record XXA


class _Span(NamedTuple):
    first_round: int
    last_round: int


class Records:
    def __init__(self, players: dict[int, Player]) -> None:
        self.players = players
        self.name = ""
        self.details: dict[str, str] = {}
        self.planned_rounds = 0
        self.dated_rounds = 0
        self.initial_side: Side | None = None
        self.in_file_order = False
        self.points: dict[str, Decimal] = {}
        self.points_line = 0  # the last that states any
        self.system = ""
        self.tie_breaks: list[str] | None = None
        self.own_tie_breaks: list[str] = []  # by their keys, since only FIDE's have codes
        self.is_partial = False
        self.has_teams = False
        self.absent_next: set[int] = set()
        self.apart: list[Apart] = []
        self.adjustments: list[Adjustment] = []
        self._accelerated: dict[tuple[Decimal, _Span], list[int]] = {}
        self._accelerations = 0

    def read(self, number: int, line: str) -> None:
        """Take one line in. Records that mean nothing here are skipped, as the format asks."""
        reader = _READERS.get(line[_CODE].upper())
        if reader:
            reader(self, line)
        if reader is Records._points:
            self.points_line = number

    @property
    def virtual_points(self) -> tuple[VirtualPoints, ...]:
        accelerations = []
        for (points, span), teams in self._accelerated.items():
            distinct = tuple(sorted(set(teams)))
            accelerations.append(VirtualPoints(points, span.first_round, span.last_round, teams=distinct))
        return tuple(accelerations)

    def _known(self, texts: Iterable[str]) -> list[int]:
        numbers = [number for number in map(whole_number, texts) if number]
        for number in numbers:
            if number not in self.players:
                raise Refusal(gettext_noop("No player has start number %(number)s."), number=number)
        return list(dict.fromkeys(numbers))

    def _name(self, line: str) -> None:
        self.name = _free_text(line[_TEXT])

    def _detail(self, line: str) -> None:
        key = fields.DETAIL_RECORDS[line[_CODE]]
        # Each deputy arbiter has a line of their own.
        parts = [self.details.get(key), line[_TEXT].strip()]
        self.details[key] = _free_text(", ".join(part for part in parts if part))

    def _rounds(self, line: str) -> None:
        self.planned_rounds = round_number(line[_AFTER_CODE])

    def _dates(self, line: str) -> None:
        self.dated_rounds = min(len(_DATE.findall(line[_AFTER_CODE])), MAX_ROUNDS)

    def _colour(self, line: str) -> None:
        for word in line[_AFTER_CODE].upper().split():
            if word in ("W", "WHITE", "WHITE1", "B", "BLACK", "BLACK1"):
                self.initial_side = "a" if word.startswith("W") else "b"
            elif word == "RANK":
                self.in_file_order = True
            else:
                raise Refusal(gettext_noop("“%(text)s” should be the first colour, W or B."), text=word[:20])

    def _points(self, line: str) -> None:
        settings = line.upper()
        if not settings.startswith("BB"):  # In bbpPairings' records the code itself names the value.
            settings = settings[_AFTER_CODE]
        for setting in _POINT_SETTING.finditer(settings):
            outcome = _POINT_CODES.get(setting["code"])
            if outcome:
                self.points[outcome] = points_value(setting["value"])

    def _system(self, line: str) -> None:
        self.system = _free_text(line[_TEXT]).upper()

    def _tie_breaks(self, line: str) -> None:
        self.tie_breaks = _free_text(line[_TEXT]).upper().replace(",", " ").split() or None

    def _teams(self, line: str) -> None:
        self.has_teams = True

    def _byes(self, line: str) -> None:
        letter = line[columns(5, 5)].upper().strip() or "Z"
        number = round_number(line[columns(7, 9)])
        if letter not in "FHZ" or not number:
            raise Refusal(gettext_noop("A bye needs its kind (F, H or Z) and its round."))
        for start_number in self._known(line[columns(10)].split()):
            player = self.players[start_number]
            if player.cell(number).opponent:
                raise Refusal(
                    gettext_noop("%(name)s has both a bye and a game in round %(round)s."),
                    name=player.team.name,
                    round=number,
                )
            player.cells.setdefault(number, Cell(result=letter))

    def _absent(self, line: str) -> None:
        self.absent_next.update(self._known(line[_AFTER_CODE].replace(",", " ").split()))

    def _accelerate(self, points: Decimal, span: _Span, teams: list[int]) -> None:
        self._accelerations += len(teams)
        if self._accelerations > MAX_TEAMS * MAX_ROUNDS:
            raise Refusal(gettext_noop("There are more accelerations than players and rounds."))
        if points and teams:
            self._accelerated.setdefault((points, span), []).extend(teams)

    def _accelerated_range(self, line: str) -> None:
        ends = self._known([line[columns(23, 26)], line[columns(28, 31)]])
        if not ends:
            raise Refusal(gettext_noop("The accelerated players belong in columns 23 to 31."))
        teams = [number for number in range(min(ends), max(ends) + 1) if number in self.players]
        points = points_value(line[columns(10, 13)])
        span = _span(line[columns(15, 17)], line[columns(19, 21)])
        self._accelerate(points, span, teams)

    def _accelerated_player(self, line: str) -> None:
        teams = self._known([line[columns(5, 8)]])
        by_round = line[columns(9)]
        for number, start in enumerate(range(0, len(by_round), _VIRTUAL_POINTS_WIDTH), 1):
            fields.check_round(number)
            points = points_value(by_round[start : start + _VIRTUAL_POINTS_WIDTH])
            self._accelerate(points, _Span(number, number), teams)

    def _apart_in_some_rounds(self, line: str) -> None:
        teams = self._known(line[columns(12)].split())
        if len(teams) > 1:
            span = _span(line[columns(5, 7)], line[columns(9, 11)])
            self.apart.append(Apart(tuple(teams), span.first_round, span.last_round))

    def _apart_throughout(self, line: str) -> None:
        teams = self._known(line[_AFTER_CODE].split())
        if len(teams) > 1:
            self.apart.append(Apart(tuple(teams)))

    def _adjustment(self, line: str) -> None:
        result_letter = line[columns(5, 5)].strip()
        if result_letter:
            return  # It revalues a result, which the players' totals will show.
        number = whole_number(line[columns(20, 22)])
        if number != _AFTER_THE_LAST_ROUND:
            fields.check_round(number)
        points = points_value(line[columns(13, 17)])
        if points:
            teams = self._known(line[columns(23)].split())
            self.adjustments += [Adjustment(team, points, reason="TRF 299", round=number) for team in teams]

    def _comment(self, line: str) -> None:
        """Our own comments hold what the format has no place for."""
        match = _OWN_COMMENT.fullmatch(line)
        if match is None:
            return
        subject, text = match["subject"], match["text"]
        if match["start_number"]:
            player = self.players.get(int(match["start_number"]))
            if player:
                self.players[player.team.id] = player._replace(team=_commented(player, subject, text))
        elif subject == "swissapp tie-breaks":
            self.own_tie_breaks = text[:1000].replace(",", " ").split()
        elif subject == "swissapp pairing":
            self.system = self.system or f"swissapp ({text[:20]})"
        elif subject == "swissapp left out":
            self.is_partial = True


def _commented(player: Player, subject: str, text: str) -> Team:
    """A comment gives way to a line that was edited since."""
    team = player.team
    if subject == "club":
        return team._replace(club=clean_text(text))
    if subject == "name" and fields.short_name(clean_text(text), team.id) == team.name:
        return team._replace(name=clean_text(text))
    if subject == "withdrawn after round":
        left_after = round_number(text)
        came_back = any(cell.opponent for number, cell in player.cells.items() if number > left_after)
        return team._replace(withdrawn=not came_back)
    return team


def _free_text(text: str) -> str:
    return clean_text(text.strip()[:MAX_NAME_LENGTH])


def _span(first_text: str, last_text: str) -> _Span:
    first = round_number(first_text)
    # Writers put a large number for "to the end".
    last = min(whole_number(last_text), MAX_ROUNDS) or first
    if not 1 <= first <= last:
        raise Refusal(gettext_noop("The first and the last round are missing or in the wrong order."))
    return _Span(first, last)


_READERS: dict[str, Callable[[Records, str], None]] = {
    "012": Records._name,
    **dict.fromkeys(fields.DETAIL_RECORDS, Records._detail),
    "132": Records._dates,
    **dict.fromkeys(("142", "XXR"), Records._rounds),
    **dict.fromkeys(("152", "XXC"), Records._colour),
    **dict.fromkeys(("162", "XXS", "BBW", "BBD", "BBL", "BBU"), Records._points),
    "192": Records._system,
    **dict.fromkeys(("202", "212"), Records._tie_breaks),
    **dict.fromkeys(("013", "310"), Records._teams),
    "240": Records._byes,
    "XXZ": Records._absent,
    "250": Records._accelerated_range,
    "XXA": Records._accelerated_player,
    "260": Records._apart_in_some_rounds,
    "XXP": Records._apart_throughout,
    "299": Records._adjustment,
    "###": Records._comment,
}
