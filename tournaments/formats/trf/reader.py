"""A TRF file to a tournament.

The players' lines are read first, and then the other records. The players' cells are joined into rounds, and
cells beyond the last paired round become announced absences. The results are then made to fit the totals that
the file states, and only then are the boards numbered, since their order depends on the points.

A file that contradicts itself is refused, with the line. What it merely leaves out is inferred, with a note.
"""

from collections import Counter
from dataclasses import replace

from tournaments.engine.checks.tournament import check_tournament
from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.pairing.dutch import last_of_group_a
from tournaments.engine.rules import Rules
from tournaments.engine.text import identity
from tournaments.engine.tournament import Absence, Adjustment, Details, Team, TournamentState
from tournaments.engine.wording.messages import Message, Refusal, gettext_noop
from tournaments.formats.decoding import lines_of, text_of
from tournaments.formats.reading import Reading, naming, on_line
from tournaments.formats.trf.odd_results import with_odd_results
from tournaments.formats.trf.players import Cell, Player, read_player
from tournaments.formats.trf.records import Records
from tournaments.formats.trf.rounds import BYE_KINDS, in_board_order, read_rounds
from tournaments.formats.trf.settings import planned_rounds_of, rules_of
from tournaments.formats.trf.totals import with_likeliest_points, with_totals_met


def read_trf(data: bytes, encoding: str = "", planned_rounds: int | None = None) -> Reading:
    """`planned_rounds` outranks whatever the file says of their number."""
    records = _read_lines(lines_of(text_of(data, encoding)))
    players = records.players if records.in_file_order else dict(sorted(records.players.items()))
    notes: list[Message] = []
    rounds = read_rounds(players, notes)
    for team in records.absent_next:
        players[team].cells.setdefault(len(rounds) + 1, Cell(result="Z"))
    planned = planned_rounds or planned_rounds_of(records, len(rounds), notes)
    rules = rules_of(records, players, planned, notes)
    teams = [_with_absences(player, len(rounds), rules) for player in players.values()]
    tournament = TournamentState(
        name=records.name or "Chess tournament",
        rules=rules,
        teams=_told_apart(teams, notes),
        rounds=tuple(rounds),
        adjustments=_adjustments(records, len(rounds), rules),
        apart=tuple(records.apart),
        virtual_points=records.virtual_points,
        details=Details(**records.details),
    )
    if not records.points:
        tournament = with_likeliest_points(tournament, players, notes)
    tournament = with_odd_results(tournament, players, notes)
    tournament = with_totals_met(tournament, players, notes)
    tournament = _ready_to_go_on(tournament, seeds=list(players))
    check_tournament(tournament)
    return Reading(tournament, notes)


def _ready_to_go_on(tournament: TournamentState, seeds: list[int]) -> TournamentState:
    """With what the file does not hold: board numbers, an open last round, and Baku's group A."""
    rounds = in_board_order(list(tournament.rounds), seeds, tournament.rules.points)
    if not rounds:
        return tournament
    last = rounds[-1]
    if last.missing or len(rounds) < tournament.planned_rounds:
        rounds[-1] = last._replace(state="open")
    tournament = replace(tournament, rounds=tuple(rounds))
    if tournament.rules.baku:
        tournament = replace(tournament, baku_last=last_of_group_a(tournament))
    return tournament


def _read_lines(lines: list[str]) -> Records:
    """Players first, so that every other record can be checked against them."""
    records = Records({})
    numbered = {number: line.strip() for number, line in enumerate(lines, 1) if line}
    players_first = sorted(numbered, key=lambda number: not numbered[number].startswith("001"))
    for number in players_first:
        line = numbered[number]
        try:
            if line.startswith("001"):
                _add(records.players, read_player(number, line.replace("\xa0", " ")))
            else:
                records.read(number, line)
        except Refusal as cause:
            raise on_line(number, cause) from None
    if not records.players:
        raise Refusal(gettext_noop("The file has no players: none of its lines starts with 001."))
    return records


def _add(players: dict[int, Player], player: Player) -> None:
    first = players.setdefault(player.team.id, player)
    if first is not player:
        raise Refusal(
            gettext_noop("Start number %(number)s is already used on line %(line)s."),
            number=player.team.id,
            line=first.line,
        )


def _adjustments(records: Records, paired: int, rules: Rules) -> tuple[Adjustment, ...]:
    """Without the bonuses that make a forfeit worth a loss, which it is here already."""
    forfeits: Counter[Adjustment] = Counter()
    for each in records.adjustments:
        lost_by_forfeit = records.players[each.team].cell(each.round).result == "-"
        if lost_by_forfeit and each.points == rules.points.loss:
            forfeits[each] = 1  # A second one just like it is a real bonus.
    kept = (Counter(records.adjustments) - forfeits).elements()
    return tuple(each._replace(round=min(each.round, paired)) for each in kept)


def _with_absences(player: Player, paired: int, rules: Rules) -> Team:
    absences = []
    for number, cell in sorted(player.cells.items()):
        if not paired < number <= (rules.rounds or number):
            continue
        if player.team.withdrawn and cell.result == "Z":
            continue  # That is how a withdrawal is written.
        # Only pairing can hand out the pairing bye.
        kind = "full" if cell.result == "U" else BYE_KINDS[cell.result]
        absences.append(Absence(number, kind))
    return player.team._replace(absences=tuple(absences))


def _told_apart(teams: list[Team], notes: list[Message]) -> tuple[Team, ...]:
    """Namesakes get their start numbers after their names."""
    taken = Counter(identity(team.name, team.club) for team in teams)
    renamed = []
    for index, team in enumerate(teams):
        if taken[identity(team.name, team.club)] > 1:
            name = f"{team.name[: MAX_NAME_LENGTH - 20]} ({team.id})"
            while identity(name, team.club) in taken:
                name += "'"
            taken[identity(name, team.club)] = 1
            teams[index] = team._replace(name=name)
            renamed.append(name)
    notes += naming(gettext_noop("Namesakes were told apart by their start numbers: %(names)s."), renamed)
    return tuple(teams)
