"""Virtual points, which count for pairing and never for the standings."""

from math import ceil

from tournaments.engine.tournament import TournamentState, VirtualPoints


def last_of_group_a(tournament: TournamentState) -> int:
    """Baku's group A is the top half of those paired in round 1, rounded up to an even number."""
    if tournament.rounds:
        opening = tournament.rounds[0]
        absent = {bye.team for bye in opening.byes if bye.kind != "pairing"}
        paired = set(opening.teams) - absent
        starters = [team for team in tournament.teams if team.id in paired]
    else:
        starters = tournament.to_pair()
    if not starters:
        return tournament.teams[0].id
    group_a = starters[: 2 * ceil(len(starters) / 4)]
    return group_a[-1].id


def virtual_points(tournament: TournamentState) -> tuple[VirtualPoints, ...]:
    """The acceleration in force, spelled out.

    Baku accelerates the first half of the rounds: by a win in the first half of those, then by half a win.
    """
    if tournament.virtual_points or not tournament.rules.baku or not tournament.teams:
        return tournament.virtual_points
    ids = [team.id for team in tournament.teams]
    last = tournament.baku_last if tournament.baku_last in ids else last_of_group_a(tournament)
    group_a = tuple(ids[: ids.index(last) + 1])
    accelerated = ceil(tournament.planned_rounds / 2)
    in_full = ceil(accelerated / 2)
    win = tournament.rules.points.win
    spans = (
        VirtualPoints(points=win, first_round=1, last_round=in_full, teams=group_a),
        VirtualPoints(points=win / 2, first_round=in_full + 1, last_round=accelerated, teams=group_a),
    )
    return tuple(span for span in spans if span.first_round <= span.last_round)
