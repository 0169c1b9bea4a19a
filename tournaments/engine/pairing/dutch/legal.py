"""Who may meet whom (C1 to C3), that the round can be completed (C4), and who may take the bye (C5).

Everyone starts as everyone's possible opponent. Former opponents are struck out, and so are all pairs within
a group that is to stay apart. A largest matching of what is left shows whether a whole round exists, and if
not, which players are to blame. In an odd field it also shows who can be left out: the bye is open to those
of them who may have it and have the lowest score.
"""

from collections.abc import Iterable

from tournaments.engine.pairing.dutch.colours import REVERSE, Strength
from tournaments.engine.pairing.dutch.players import Field
from tournaments.engine.pairing.matching.bits import Bits, Graph, members, set_of, union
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
    found = largest_matching(graph, field.everyone)
    if found.single:
        raise _no_legal_round(field, found)
    return graph


def _allowed_opponents(tournament: TournamentState, field: Field) -> Graph:
    place_of = {player.team.id: place for place, player in enumerate(field.players)}

    def places(teams: Iterable[int]) -> Bits:
        return set_of([place_of[team] for team in teams if team in place_of])

    graph = {}
    for place, player in enumerate(field.players):
        graph[place] = field.everyone ^ (1 << place | places(player.opponents))  # C1

    apart = []
    for colour in REVERSE.values():
        apart.append(field.wanting(colour, Strength.ABSOLUTE) & ~field.topscorers)  # C3
    number = len(tournament.rounds) + 1
    apart += [places(group.teams) for group in tournament.apart if group.holds_in(number)]
    if tournament.rules.clubs_apart:
        by_club = field.by(lambda player: player.team.club.casefold())
        apart += [club_mates for club, club_mates in by_club.items() if club]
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
    lowest_group = next(group for group in reversed(field.score_groups) if spare & group)
    return _with_bye(graph, spare & lowest_group)


def _with_bye(graph: Graph, takers: Bits) -> Graph:
    bye = len(graph)
    with_bye = graph | {bye: takers}
    for place in members(takers):
        with_bye[place] |= 1 << bye
    return with_bye


def _no_legal_round(field: Field, found: Largest) -> NoLegalRound:
    def names(players: Bits) -> list[object]:
        return first_few([field.players[place].team.name for place in members(players & field.everyone)])

    # An island of one, with nobody to turn to, is the plainest cause.
    stranded = union([island for island in found.islands if island.bit_count() == 1])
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
