"""Who may meet whom (C1 to C3), that the round can be completed (C4), and who may take the bye (C5)."""

from tournaments.engine.pairing.dutch.colours import REVERSE, Strength
from tournaments.engine.pairing.dutch.players import Field
from tournaments.engine.pairing.matching.bits import Bits, Graph, first, members, set_of, union
from tournaments.engine.pairing.matching.largest import Largest, largest_matching
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.messages import Refusal, first_few, gettext_noop


class NoLegalRound(Refusal):
    """No pairing of the whole round meets C1 to C3. The decision is then the chief arbiter's (1.9.3)."""


def legal_pairs(tournament: TournamentState, field: Field) -> Graph:
    """In an odd field the bye is one more opponent, placed after the last player."""
    graph = _allowed_opponents(tournament, field)
    if len(field.players) % 2:
        return _with_lowest_bye(graph, field)
    if (found := largest_matching(graph, field.everyone)).single:
        raise _no_legal_round(field, found)
    return graph


def _allowed_opponents(tournament: TournamentState, field: Field) -> Graph:
    place_of = {player.team.id: place for place, player in enumerate(field.players)}

    def places(teams: list[int] | tuple[int, ...]) -> Bits:
        return set_of([place_of[team] for team in teams if team in place_of])

    graph = {  # C1
        place: field.everyone ^ (1 << place | places(player.opponents))
        for place, player in enumerate(field.players)
    }
    apart = [
        field.wanting(colour, Strength.ABSOLUTE) & ~field.topscorers for colour in REVERSE.values()
    ]  # C3
    apart += [places(group.teams) for group in tournament.apart if group.holds_in(len(tournament.rounds) + 1)]
    if tournament.rules.clubs_apart:
        apart += [mates for club, mates in field.by(lambda each: each.team.club.casefold()).items() if club]
    for group in apart:
        others = field.everyone ^ group
        for place in members(group):
            graph[place] &= others
    return graph


def _with_lowest_bye(graph: Graph, field: Field) -> Graph:
    """C5 outranks all that a bracket weighs, so the score of the bye is settled before the first of them."""
    eligible = field.by(lambda player: player.may_have_bye)[True]  # C2
    if not eligible:
        raise NoLegalRound(
            gettext_noop(
                "FIDE’s rules allow no pairing of this round: the number of players is odd, "
                "and each of them has already had the bye or a win without playing."
            )
        )
    found = largest_matching(graph, field.everyone)
    # The islands hold exactly the players whom some largest matching leaves out.
    spare = union(found.islands) & eligible
    if not spare or found.single.bit_count() > 1:
        with_bye = _with_bye(graph, eligible)
        raise _no_legal_round(field, largest_matching(with_bye, set_of(with_bye)))
    return _with_bye(graph, next(spare & group for group in reversed(field.score_groups) if spare & group))


def _with_bye(graph: Graph, takers: Bits) -> Graph:
    bye = len(graph)
    return graph | {place: graph[place] | 1 << bye for place in members(takers)} | {bye: takers}


def _no_legal_round(field: Field, found: Largest) -> NoLegalRound:
    def names(players: Bits) -> list[object]:
        return first_few([field.players[place].team.name for place in members(players & field.everyone)])

    # An island of one, with nobody to turn to, is the plainest cause.
    stranded = union([island for island in found.islands if island == 1 << first(island)])
    if names(stranded) and not found.barrier & field.everyone:
        return NoLegalRound(
            gettext_noop(
                "FIDE’s rules allow no pairing of this round: no opponent is left for %(players)s. "
                "Every other player is a former opponent, is to be kept apart, or must have the same colour."
            ),
            players=names(stranded),
        )
    return NoLegalRound(
        gettext_noop(
            "FIDE’s rules allow no pairing of this round: %(players)s cannot all be given an opponent "
            "without a rematch, a second bye, a game between players to be kept apart, "
            "or a game between two who must have the same colour."
        ),
        players=names(union(found.islands)),
    )
