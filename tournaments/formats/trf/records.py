"""Every record but the players': headers, settings, announced byes, acceleration and penalties."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal

from tournaments.engine.limits import MAX_NAME_LENGTH, MAX_ROUNDS, MAX_TEAMS
from tournaments.engine.rules import Side
from tournaments.engine.text import clean_text
from tournaments.engine.tournament import Adjustment, Apart, Team, VirtualPoints
from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.formats.trf import fields
from tournaments.formats.trf.fields import points_value, round_number, whole_number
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
        self._accelerated: dict[tuple[Decimal, int, int], list[int]] = {}
        self._accelerations = 0

    def read(self, number: int, line: str) -> None:
        """Take one line in. Records that mean nothing here are skipped, as the format asks."""
        if reader := _READERS.get(line[:3].upper()):
            reader(self, line)
        if reader is Records._points:
            self.points_line = number

    @property
    def virtual_points(self) -> tuple[VirtualPoints, ...]:
        return tuple(
            VirtualPoints(*span, tuple(sorted(set(teams)))) for span, teams in self._accelerated.items()
        )

    def _known(self, texts: Iterable[str]) -> list[int]:
        numbers = [number for number in map(whole_number, texts) if number]
        for number in numbers:
            if number not in self.players:
                raise Refusal(gettext_noop("No player has start number %(number)s."), number=number)
        return list(dict.fromkeys(numbers))

    def _name(self, line: str) -> None:
        self.name = _free_text(line[4:])

    def _detail(self, line: str) -> None:
        key = fields.DETAIL_RECORDS[line[:3]]
        # Each deputy arbiter has a line of their own.
        self.details[key] = _free_text(", ".join(filter(None, [self.details.get(key), line[4:].strip()])))

    def _rounds(self, line: str) -> None:
        self.planned_rounds = round_number(line[3:])

    def _dates(self, line: str) -> None:
        self.dated_rounds = min(len(_DATE.findall(line[3:])), MAX_ROUNDS)

    def _colour(self, line: str) -> None:
        for word in line[3:].upper().split():
            if word in ("W", "WHITE", "WHITE1", "B", "BLACK", "BLACK1"):
                self.initial_side = "a" if word[0] == "W" else "b"
            elif word == "RANK":
                self.in_file_order = True
            else:
                raise Refusal(gettext_noop("“%(text)s” should be the first colour, W or B."), text=word[:20])

    def _points(self, line: str) -> None:
        settings = line.upper() if line[:2].upper() == "BB" else line[3:].upper()
        for code, value in re.findall(r"\b([A-Z]{1,3})[ =]{0,9}([-+]?[\d.]+(?:,\d+)?)", settings):
            if code in _POINT_CODES:
                self.points[_POINT_CODES[code]] = points_value(value)

    def _system(self, line: str) -> None:
        self.system = _free_text(line[4:]).upper()

    def _tie_breaks(self, line: str) -> None:
        self.tie_breaks = _free_text(line[4:]).upper().replace(",", " ").split() or None

    def _teams(self, line: str) -> None:
        self.has_teams = True

    def _byes(self, line: str) -> None:
        letter, number = line[4:5].upper().strip() or "Z", round_number(line[6:9])
        if letter not in "FHZ" or not number:
            raise Refusal(gettext_noop("A bye needs its kind (F, H or Z) and its round."))
        for start_number in self._known(line[9:].split()):
            player = self.players[start_number]
            if player.cell(number).opponent:
                raise Refusal(
                    gettext_noop("%(name)s has both a bye and a game in round %(round)s."),
                    name=player.team.name,
                    round=number,
                )
            player.cells.setdefault(number, Cell(result=letter))

    def _absent(self, line: str) -> None:
        self.absent_next.update(self._known(line[3:].replace(",", " ").split()))

    def _accelerate(self, points: Decimal, rounds: tuple[int, int], teams: list[int]) -> None:
        self._accelerations += len(teams)
        if self._accelerations > MAX_TEAMS * MAX_ROUNDS:
            raise Refusal(gettext_noop("There are more accelerations than players and rounds."))
        if points and teams:
            self._accelerated.setdefault((points, *rounds), []).extend(teams)

    def _accelerated_range(self, line: str) -> None:
        ends = self._known([line[22:26], line[27:31]])
        if not ends:
            raise Refusal(gettext_noop("The accelerated players belong in columns 23 to 31."))
        teams = [number for number in range(min(ends), max(ends) + 1) if number in self.players]
        self._accelerate(points_value(line[9:13]), _span(line[14:17], line[18:21]), teams)

    def _accelerated_player(self, line: str) -> None:
        teams = self._known([line[4:8]])
        for number, start in enumerate(range(8, len(line), 5), 1):
            fields.check_round(number)
            self._accelerate(points_value(line[start : start + 5]), (number, number), teams)

    def _apart(self, line: str) -> None:
        timed = line.startswith("260")
        teams = tuple(self._known(line[11 if timed else 3 :].split()))
        if len(teams) > 1:
            self.apart.append(Apart(teams, *_span(line[4:7], line[8:11])) if timed else Apart(teams))

    def _adjustment(self, line: str) -> None:
        if line[4:5].strip():
            return  # It revalues a result, which the players' totals will show.
        number = whole_number(line[19:22])
        if number != _AFTER_THE_LAST_ROUND:
            fields.check_round(number)
        if points := points_value(line[12:17]):
            teams = self._known(line[22:].split())
            self.adjustments += [Adjustment(team, points, "TRF 299", number) for team in teams]

    def _comment(self, line: str) -> None:
        """Our own comments hold what the format has no place for."""
        match = re.fullmatch(r"### +(?:(\d{1,4}) )?([a-z -]{1,30}): (.+)", line)
        if match is None:
            return
        start_number, subject, text = match.groups()
        if start_number:
            if player := self.players.get(int(start_number)):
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


def _span(first_text: str, last_text: str) -> tuple[int, int]:
    first = round_number(first_text)
    # Writers put a large number for "to the end".
    last = min(whole_number(last_text), MAX_ROUNDS) or first
    if not 1 <= first <= last:
        raise Refusal(gettext_noop("The first and the last round are missing or in the wrong order."))
    return first, last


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
    **dict.fromkeys(("260", "XXP"), Records._apart),
    "299": Records._adjustment,
    "###": Records._comment,
}
