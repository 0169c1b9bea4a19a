"""Make the results add up to the totals that the file states.

A player's "gap" is their stated total less what their results give. Gaps are explained in this order:

1. If the file does not say what a result is worth, the usual point systems are tried, and the one that leaves
   the fewest players with a gap is taken.
2. A gap that byes in the player's blank rounds would fill exactly becomes those byes.
3. A total that already counts an announced bye is right, and the next round's bye is credited in advance.
4. What is left becomes a penalty or bonus.

Each step that changes something adds a note, so that the organiser can check it.
"""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from tournaments.engine.rules import PRESETS, ZERO, ByeKind, Points
from tournaments.engine.standings.records import TeamRecord, TeamRecords
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Adjustment, Bye, TournamentState
from tournaments.engine.wording.messages import Message, gettext_noop
from tournaments.formats.reading import naming
from tournaments.formats.trf.players import Player


def _other_point_systems() -> list[Points]:
    """The usual ones, but for FIDE's own, which the file has been read with."""
    systems = []
    for win, draw in (("1", "0.5"), ("3", "1"), ("2", "1")):
        for bye in (None, Decimal(draw), ZERO):
            systems.append(Points(win=Decimal(win), draw=Decimal(draw), loss=ZERO, bye=bye))
    return [points for points in systems if points != PRESETS["fide"].points]


class _ByeCount(NamedTuple):
    full: int
    half: int


def with_totals_met(
    tournament: TournamentState, players: dict[int, Player], notes: list[Message]
) -> TournamentState:
    if not _has_totals(players):
        return tournament
    tournament = _with_implied_byes(TeamRecords(tournament), players, notes)
    records = TeamRecords(tournament)
    tournament = _with_advances(records, players, notes)
    return _with_adjustments(tournament, _gaps(records, players), notes)


def _has_totals(players: dict[int, Player]) -> bool:
    """Some programs never fill in the column."""
    return any(player.total for player in players.values())


def _announced(record: TeamRecord, points: Points) -> Decimal:
    return sum([points.for_bye(absence.kind) for absence in record.team.absences], ZERO)


def _gaps(records: TeamRecords, players: dict[int, Player]) -> dict[int, Decimal]:
    """What each total holds beyond the results. Writers may count announced byes and penalties, or not."""
    gaps = {}
    for team, record in records.by_team.items():
        total = players[team].total
        if total is None:
            continue
        gap = total - record.points
        announced = _announced(record, records.tournament.rules.points)
        if gap not in (0, announced, -record.adjustment, announced - record.adjustment):
            gaps[team] = gap
    return gaps


def with_likeliest_points(
    tournament: TournamentState, players: dict[int, Player], notes: list[Message]
) -> TournamentState:
    """For a file that does not say what a result is worth."""
    best = records = TeamRecords(tournament)
    fewest = len(_gaps(records, players))
    if not fewest or not _has_totals(players):
        return tournament
    for points in _other_point_systems():
        rules = replace(tournament.rules, points=points)
        trial = TeamRecords(replace(tournament, rules=rules))
        misfits = len(_gaps(trial, players))
        if misfits < fewest:
            best, fewest = trial, misfits
    if best is not records:
        notes.append(_on_points(best.tournament.rules.points))
    return best.tournament


def _on_points(points: Points) -> Message:
    return Message(
        gettext_noop("The totals show that a win is worth %(win)s, a draw %(draw)s and the bye %(bye)s."),
        win=number_text(points.win),
        draw=number_text(points.draw),
        bye=number_text(points.for_bye("pairing")),
    )


def _with_implied_byes(
    records: TeamRecords, players: dict[int, Player], notes: list[Message]
) -> TournamentState:
    """Older programs leave a bye's round blank and put its points in the total only."""
    tournament = records.tournament
    byes = [list(round_.byes) for round_ in tournament.rounds]
    names = []
    for team, gap in _gaps(records, players).items():
        implied = _byes_worth(gap, records.by_team[team], tournament.rules.points)
        for index, kind in implied:
            byes[index].append(Bye(team, kind))
        if implied:
            names.append(tournament.team[team].name)
    template = gettext_noop("These players were given the byes that their totals imply: %(names)s.")
    notes += naming(template, names)
    rounds = []
    for index, round_ in enumerate(tournament.rounds):
        round_byes = _with_pairing_bye(index + 1, byes[index], players, tournament.rules.points)
        rounds.append(round_._replace(byes=round_byes))
    return replace(tournament, rounds=tuple(rounds))


def _byes_worth(gap: Decimal, record: TeamRecord, points: Points) -> list[tuple[int, ByeKind]]:
    """Fill the rounds missed before the last game first: after it, the player has probably left."""
    if gap < 0 or points.draw <= 0:
        return []
    blank = [index for index, outcome in enumerate(record.outcomes) if outcome.kind == "missed"]
    last_game = max((index for index, outcome in enumerate(record.outcomes) if outcome.fight), default=0)
    before = sum(index < last_game for index in blank)
    ways = []
    for full in range(len(blank) + 1):
        draws, rest = divmod(gap - full * points.win, points.draw)
        if not rest and 0 <= draws <= len(blank) - full:
            ways.append(_ByeCount(full=full, half=int(draws)))
    if not ways:
        return []

    def preference(way: _ByeCount) -> tuple[int, int]:
        """The fewest byes after the last game, and then the fewest full ones."""
        return max(way.full + way.half, before), way.full

    best = min(ways, key=preference)
    kinds: list[ByeKind] = ["half"] * best.half
    kinds += ["full"] * best.full
    return list(zip(blank, kinds, strict=False))


def _with_pairing_bye(
    number: int, byes: list[Bye], players: dict[int, Player], points: Points
) -> tuple[Bye, ...]:
    """Before the letter U existed, the odd player out was written as a win against nobody."""
    wins = [bye for bye in byes if bye.kind == "full" and players[bye.team].cell(number).result != "F"]
    has_pairing_bye = any(bye.kind == "pairing" for bye in byes)
    if len(wins) != 1 or has_pairing_bye or points.for_bye("pairing") != points.win:
        return tuple(byes)
    return tuple(Bye(bye.team) if bye in wins else bye for bye in byes)


def _with_advances(records: TeamRecords, players: dict[int, Player], notes: list[Message]) -> TournamentState:
    """A total may already hold a bye still to come. That of the next round is credited until it is paired."""
    tournament = records.tournament
    points = tournament.rules.points
    early = []
    for record in records.by_team.values():
        announced = _announced(record, points)
        if announced and players[record.team.id].total == record.points + announced:
            early.append(record.team)
    template = gettext_noop(
        "The totals of these players include a bye still to come: %(names)s. "
        "One for the next round counts already, and a later one once its round is paired."
    )
    notes += naming(template, [team.name for team in early])
    advances = []
    for team in early:
        for absence in team.absences:
            worth = points.for_bye(absence.kind)
            if absence.round == records.rounds + 1 and worth:
                reason = f"Bye in round {absence.round}"
                advances.append(Adjustment(team.id, worth, reason, round=records.rounds, advance=True))
    return replace(tournament, adjustments=(*tournament.adjustments, *advances))


def _with_adjustments(
    tournament: TournamentState, gaps: dict[int, Decimal], notes: list[Message]
) -> TournamentState:
    template = gettext_noop(
        "The results of these players do not add up to their totals, "
        "so the difference was entered as a penalty or bonus: %(names)s."
    )
    notes += naming(template, [tournament.team[team].name for team in gaps])
    added = [
        Adjustment(team, gap, reason="TRF 001", round=len(tournament.rounds)) for team, gap in gaps.items()
    ]
    return replace(tournament, adjustments=(*tournament.adjustments, *added))
