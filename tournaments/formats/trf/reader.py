"""A TRF file to an event."""

import re
from collections import Counter
from dataclasses import replace

from tournaments.engine.checks.tournament import check_rules, check_tournament
from tournaments.engine.limits import MAX_NAME_LENGTH
from tournaments.engine.pairing.dutch import last_of_group_a
from tournaments.engine.rules import PRESETS, Rules, Side
from tournaments.engine.standings.tiebreaks import TIE_BREAKS
from tournaments.engine.text import identity
from tournaments.engine.tournament import Absence, Adjustment, Details, Team, TournamentState
from tournaments.engine.wording.messages import Message, Refusal, first_few, gettext_noop
from tournaments.formats.decoding import lines_of, text_of
from tournaments.formats.reading import Reading, naming, on_line
from tournaments.formats.trf.fields import tie_break_codes
from tournaments.formats.trf.odd_results import with_odd_results
from tournaments.formats.trf.players import Cell, Player, read_player
from tournaments.formats.trf.records import Records
from tournaments.formats.trf.rounds import BYE_KINDS, in_board_order, initial_side_of, read_rounds
from tournaments.formats.trf.totals import with_likeliest_points, with_totals_met

_FIDE = PRESETS["fide"]


def read_trf(data: bytes, encoding: str = "", planned_rounds: int | None = None) -> Reading:
    """`planned_rounds` outranks whatever the file says of their number."""
    records = _read_lines(lines_of(text_of(data, encoding)))
    players = records.players if records.in_file_order else dict(sorted(records.players.items()))
    notes: list[Message] = []
    rounds = read_rounds(players, notes)
    for team in records.absent_next:
        players[team].cells.setdefault(len(rounds) + 1, Cell(result="Z"))
    planned = planned_rounds or _planned_rounds(records, len(rounds), notes)
    rules = _rules(records, players, planned, notes)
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
    rounds = in_board_order(list(tournament.rounds), list(players), tournament.rules.points)
    if rounds and (rounds[-1].missing or len(rounds) < tournament.planned_rounds):
        rounds[-1] = rounds[-1]._replace(state="open")
    tournament = replace(tournament, rounds=tuple(rounds))
    if rules.baku and rounds:
        tournament = replace(tournament, baku_last=last_of_group_a(tournament))
    check_tournament(tournament)
    return Reading(tournament, notes)


def _read_lines(lines: list[str]) -> Records:
    """Players first, so that every other record can be checked against them."""
    records = Records({})
    numbered = [(number, line.strip()) for number, line in enumerate(lines, 1) if line]
    for number, line in sorted(numbered, key=lambda each: not each[1].startswith("001")):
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


def _rules(records: Records, players: dict[int, Player], planned: int | None, notes: list[Message]) -> Rules:
    points = _FIDE.points._replace(**records.points)
    try:
        check_rules(replace(_FIDE, points=points))
    except Refusal as cause:
        raise on_line(records.points_line, cause) from None
    if records.has_teams:
        notes.append(Message(gettext_noop("The file’s teams were left out: its players stand alone here.")))
    if records.is_partial:
        template = gettext_noop(
            "The tournament had scores, play-offs or a top cut, which a TRF file does not hold, "
            "so the order may differ. Its backup holds everything."
        )
        notes.append(Message(template))
    if records.system and "DUTCH" not in records.system:
        template = gettext_noop("The file was paired by %(system)s. Further rounds follow the Dutch system.")
        notes.append(Message(template, system=records.system))
    return replace(
        _FIDE,
        rounds=planned,
        points=points._replace(bye=None) if points.bye == points.win else points,
        tie_breaks=_tie_breaks(records, notes),
        baku="BAKU" in records.system,
        initial_side=records.initial_side or _inferred_side(players, notes),
    )


def _planned_rounds(records: Records, paired: int, notes: list[Message]) -> int | None:
    if records.planned_rounds >= max(paired, 1):
        return records.planned_rounds
    # A bye announced for a later round shows that there is one.
    planned = max(number for player in records.players.values() for number in (paired, *player.cells))
    if records.dated_rounds > planned:
        template = gettext_noop("The number of rounds was taken from the dates in record 132: %(rounds)s.")
        notes.append(Message(template, rounds=records.dated_rounds))
        return records.dated_rounds
    if not paired:
        return None
    template = gettext_noop("The number of rounds was taken from the players’ lines: %(rounds)s.")
    notes.append(Message(template, rounds=planned))
    return planned


def _inferred_side(players: dict[int, Player], notes: list[Message]) -> Side:
    side = initial_side_of(players)
    if side:
        notes.append(Message(gettext_noop("The initial colour was taken from round 1.")))
    return side or _FIDE.initial_side


def _tie_breaks(records: Records, notes: list[Message]) -> tuple[str, ...]:
    if records.tie_breaks:
        keys = {code: key for key, code in tie_break_codes().items()}
        # "/V2026" only names the edition of the rules.
        codes = [re.sub(r"/V\d+", "", code.replace("-", "/")) for code in records.tie_breaks if code != "PTS"]
    elif records.own_tie_breaks:
        keys = {key: key for key in TIE_BREAKS}
        codes = records.own_tie_breaks
    else:
        return _FIDE.tie_breaks
    if unknown := [code for code in codes if code not in keys]:
        template = gettext_noop("These tie-breaks are not known here and were left out: %(codes)s.")
        notes.append(Message(template, codes=first_few([*unknown])))
    return tuple(dict.fromkeys(keys[code] for code in codes if code in keys))


def _adjustments(records: Records, paired: int, rules: Rules) -> tuple[Adjustment, ...]:
    """Without the bonuses that make a forfeit worth a loss, which it is here already."""
    forfeits = Counter(
        each
        for each in set(records.adjustments)
        if each.points == rules.points.loss and records.players[each.team].cell(each.round).result == "-"
    )
    kept = (Counter(records.adjustments) - forfeits).elements()
    return tuple(each._replace(round=min(each.round, paired)) for each in kept)


def _with_absences(player: Player, paired: int, rules: Rules) -> Team:
    absences = [
        # Only pairing can hand out the pairing bye.
        Absence(number, "full" if cell.result == "U" else BYE_KINDS[cell.result])
        for number, cell in sorted(player.cells.items())
        if paired < number <= (rules.rounds or number)
        and not (player.team.withdrawn and cell.result == "Z")  # That is how a withdrawal is written.
    ]
    return player.team._replace(absences=tuple(absences))


def _told_apart(teams: list[Team], notes: list[Message]) -> tuple[Team, ...]:
    """Namesakes get their start numbers after their names."""
    taken = Counter(identity(team.name, team.club) for team in teams)
    renamed = []
    for index, team in enumerate(teams):
        if taken[identity(team.name, team.club)] > 1:
            name = team.name
            while identity(name, team.club) in taken:
                name = f"{name[: MAX_NAME_LENGTH - 20]} ({team.id})" if name == team.name else f"{name}'"
            taken[identity(name, team.club)] = 1
            teams[index] = team._replace(name=name)
            renamed.append(name)
    notes += naming(gettext_noop("Namesakes were told apart by their start numbers: %(names)s."), renamed)
    return tuple(teams)
