"""Pairing by the general rules."""

from itertools import combinations

from tournaments.engine.pairing.field import Field, Pairing
from tournaments.engine.pairing.sides import claim_after, with_sides


def pair_field(field: Field) -> Pairing:
    import networkx  # type: ignore[import-untyped]

    teams, rules = field.entrants, field.rules
    size = len(teams)
    scores = sorted({team.points for team in teams}, reverse=True)
    must = [claim_after(team.sides).must if rules.sides else 0 for team in teams]
    pattern = {}
    left = list(range(size - size % 2))
    while left:
        group = [rank for rank in left if teams[rank].points == teams[left[0]].points]
        group = group[: len(group) // 2 * 2] or left[:2]
        half = len(group) // 2
        halves = rules.pairing in ("halves", "dutch")
        pattern |= dict(
            zip(*((group[:half], group[half:]) if halves else (group[::2], group[1::2])), strict=True)
        )
        left = left[len(group) :]

    def cost(i: int, j: int) -> int:
        gaps = [0] * len(scores)
        if j == size:
            parts = [teams[i].byes, 0, size - i, 0, *gaps, 0]
        else:
            gaps[scores.index(teams[i].points)] = int(((teams[i].points - teams[j].points) * 1000) ** 2)
            clash = int(must[i] * must[j] > 0)
            middle = [gaps[0], clash] if field.round >= field.planned_rounds else [clash, gaps[0]]
            repeats = teams[i].opponents.count(teams[j].id) * rules.avoid_repeats
            parts = [0, repeats, 0, *middle, *gaps[1:], abs(pattern.get(i, i) - j)]
        return sum(part << 64 * place for place, part in enumerate(reversed(parts)))

    graph = networkx.Graph()
    graph.add_weighted_edges_from((i, j, cost(i, j)) for i, j in combinations(range(size + size % 2), 2))
    fights = sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))
    bye = next((teams[i].id for i, j in fights if j == size), None)
    fights = [(i, j) for i, j in fights if j < size]
    if rules.sides:
        return Pairing(with_sides(teams, fights), bye)
    return Pairing([(teams[i].id, teams[j].id) for i, j in fights], bye)
