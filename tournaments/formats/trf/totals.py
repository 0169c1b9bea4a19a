"""Make the results add up to the totals that the file states."""

from dataclasses import replace
from decimal import Decimal

from tournaments.engine.rules import ZERO, ByeKind, Points
from tournaments.engine.standings.records import TeamRecord, TeamRecords
from tournaments.engine.text import number_text
from tournaments.engine.tournament import Adjustment, Bye, TournamentState
from tournaments.engine.wording.messages import Message, gettext_noop
from tournaments.formats.reading import naming
from tournaments.formats.trf.players import Player

_USUAL_POINTS = [
    Points(Decimal(win), Decimal(draw), ZERO, bye)
    for win, draw in (("1", "0.5"), ("3", "1"), ("2", "1"))
    for bye in (None, Decimal(draw), ZERO)
]


def with_totals_met(
    tournament: TournamentState, players: dict[int, Player], notes: list[Message]
) -> TournamentState:
    if not _has_totals(players):
        return tournament
    tournament = _with_implied_byes(TeamRecords(tournament), players, notes)
    records = TeamRecords(tournament)
    return _with_adjustments(_with_advances(records, players, notes), _gaps(records, players), notes)


def _has_totals(players: dict[int, Player]) -> bool:
    """Some programs never fill in the column."""
    return any(player.total for player in players.values())


def _announced(record: TeamRecord, points: Points) -> Decimal:
    return sum([points.for_bye(absence.kind) for absence in record.team.absences], ZERO)


def _gaps(records: TeamRecords, players: dict[int, Player]) -> dict[int, Decimal]:
    """What each total holds beyond the results. Writers may count announced byes and penalties, or not."""
    gaps = {}
    for team, record in records.by_team.items():
        if (total := players[team].total) is not None:
            gap, announced = total - record.points, _announced(record, records.tournament.rules.points)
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
    for points in _USUAL_POINTS[1:]:
        trial = TeamRecords(replace(tournament, rules=replace(tournament.rules, points=points)))
        if (misfits := len(_gaps(trial, players))) < fewest:
            best, fewest = trial, misfits
    if best is not records:
        points = best.tournament.rules.points
        notes.append(
            Message(
                gettext_noop(
                    "The totals show that a win is worth %(win)s, a draw %(draw)s and the bye %(bye)s."
                ),
                win=number_text(points.win),
                draw=number_text(points.draw),
                bye=number_text(points.for_bye("pairing")),
            )
        )
    return best.tournament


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
    rounds = [
        round_._replace(byes=_with_pairing_bye(number, found, players, tournament.rules.points))
        for number, (round_, found) in enumerate(zip(tournament.rounds, byes, strict=True), 1)
    ]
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
            ways.append((full, int(draws)))
    full, half = min(ways, key=lambda way: (max(sum(way), before), way[0]), default=(0, 0))
    return [(index, "half" if place < half else "full") for place, index in enumerate(blank[: full + half])]


def _with_pairing_bye(
    number: int, byes: list[Bye], players: dict[int, Player], points: Points
) -> tuple[Bye, ...]:
    """Before the letter U existed, the odd player out was written as a win against nobody."""
    wins = [bye for bye in byes if bye.kind == "full" and players[bye.team].cell(number).result != "F"]
    if len(wins) != 1 or points.for_bye("pairing") != points.win or any(b.kind == "pairing" for b in byes):
        return tuple(byes)
    return tuple(Bye(bye.team) if bye in wins else bye for bye in byes)


def _with_advances(records: TeamRecords, players: dict[int, Player], notes: list[Message]) -> TournamentState:
    """A total may already hold a bye still to come. That of the next round is credited until it is paired."""
    tournament, points = records.tournament, records.tournament.rules.points
    early = [
        record.team
        for team, record in records.by_team.items()
        if (announced := _announced(record, points)) and players[team].total == record.points + announced
    ]
    template = gettext_noop(
        "The totals of these players include a bye still to come: %(names)s. "
        "One for the next round counts already, and a later one once its round is paired."
    )
    notes += naming(template, [team.name for team in early])
    advances = [
        Adjustment(team.id, points.for_bye(kind), f"Bye in round {number}", records.rounds, advance=True)
        for team in early
        for number, kind in team.absences
        if number == records.rounds + 1 and points.for_bye(kind)
    ]
    return replace(tournament, adjustments=(*tournament.adjustments, *advances))


def _with_adjustments(
    tournament: TournamentState, gaps: dict[int, Decimal], notes: list[Message]
) -> TournamentState:
    template = gettext_noop(
        "The results of these players do not add up to their totals, "
        "so the difference was entered as a penalty or bonus: %(names)s."
    )
    notes += naming(template, [tournament.team[team].name for team in gaps])
    added = [Adjustment(team, gap, "TRF 001", len(tournament.rounds)) for team, gap in gaps.items()]
    return replace(tournament, adjustments=(*tournament.adjustments, *added))
