"""FIDE's tie-breaks (C.07, from 1 March 2026). Numbers in comments are its articles.

Buchholz has one term for each round: the opponent's score, as `fide_unplayed` adjusts it. Sonneborn-Berger
multiplies each of those by the points taken from that round. A *cut* drops the lowest terms, and a *median*
drops the highest too. The other tie-breaks count rounds of some kind, add up the running score, or average
the opponents' ratings.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import accumulate

from tournaments.engine.standings.records import RoundOutcome, TeamRecord, TeamRecords
from tournaments.engine.standings.tiebreaks.base import Measure, TieBreak, Working, per_team, total
from tournaments.engine.standings.tiebreaks.fide_encounter import direct_encounter
from tournaments.engine.standings.tiebreaks.fide_unplayed import (
    is_voluntary,
    opponents_scores,
    score_before_adjustment,
)
from tournaments.engine.wording.messages import gettext_noop


def _low_cuts(
    record: TeamRecord, scores: list[Decimal | None], terms: list[Decimal | None], cuts: int
) -> list[int]:
    """16.5: the round of the lowest opponent, unless every voluntary unplayed round gave at least as much."""
    rounds = []
    for index, score in enumerate(scores):
        term = terms[index]
        if score is not None and term is not None:
            rounds.append((score, term, index))
    rounds.sort()
    term_of = {index: term for _, term, index in rounds}  # the lowest opponent first

    dropped: list[int] = []
    while term_of and len(dropped) < cuts:
        cut = next(iter(term_of))
        voluntary = [index for index in term_of if is_voluntary(record.outcomes[index])]
        if voluntary:
            least = min(voluntary, key=term_of.__getitem__)
            if term_of[least] >= term_of[cut]:
                cut = least
        del term_of[cut]
        dropped.append(cut)
    return dropped


def _buchholz(low: int = 0, high: int = 0) -> Measure:
    def working(records: TeamRecords, record: TeamRecord) -> Working:
        terms = records.derived(opponents_scores)[record.team.id]
        dropped = _low_cuts(record, terms, terms, low) if low else []
        if high:
            ordered = sorted([(term, index) for index, term in enumerate(terms) if term is not None])
            kept = [index for _, index in ordered if index not in dropped]
            dropped += kept[-high:]
        return total(terms, dropped)

    return per_team(working)


def _sonneborn_berger(low: int = 0) -> Measure:
    def working(records: TeamRecords, record: TeamRecord) -> Working:
        scores = records.derived(opponents_scores)[record.team.id]
        terms = [
            None if score is None else score * outcome.points
            for score, outcome in zip(scores, record.outcomes, strict=True)
        ]
        dropped = _low_cuts(record, scores, terms, low) if low else ()
        return total(terms, dropped)

    return per_team(working)


def _product_before_adjustment(records: TeamRecords, outcome: RoundOutcome) -> tuple[Decimal, str]:
    score, reason = score_before_adjustment(records, outcome)
    return score * outcome.points, reason


def _rounds_where(counts: Callable[[RoundOutcome], bool]) -> Measure:
    def working(records: TeamRecords, record: TeamRecord) -> Working:
        terms = [None if outcome.kind == "pending" else int(counts(outcome)) for outcome in record.outcomes]
        return total(terms)

    return per_team(working)


def _wins(records: TeamRecords, level: Sequence[TeamRecord]) -> list[Working]:
    win = records.tournament.rules.points.win
    return _rounds_where(lambda outcome: outcome.points == win)(records, level)


def _progressive(cuts: int = 0) -> Measure:
    def working(records: TeamRecords, record: TeamRecord) -> Working:
        running_totals = list(accumulate([outcome.points for outcome in record.outcomes]))
        first_rounds = range(min(cuts, records.rounds))
        return total(running_totals, dropped=first_rounds)

    return per_team(working)


def _ratings(records: TeamRecords) -> dict[int, int]:
    """10: empty if anyone is unrated, since rating tie-breaks are then removed from the list."""
    players = [record.team for record in records.by_team.values() if record.ranked]
    ratings = {team.id: team.rating for team in players if team.rating}
    return ratings if len(ratings) == len(players) else {}


def _rounded_mean(ratings: list[int]) -> int:
    """Halves are rounded up, which `round` does not do."""
    if not ratings:
        return 0
    return (2 * sum(ratings) + len(ratings)) // (2 * len(ratings))


def _average_rating(cuts: int = 0) -> Measure:
    def working(records: TeamRecords, record: TeamRecord) -> Working:
        ratings = records.derived(_ratings)
        terms = [
            ratings.get(outcome.opponent) if outcome.opponent is not None and outcome.played else None
            for outcome in record.outcomes
        ]
        ordered = sorted([(term, index) for index, term in enumerate(terms) if term is not None])
        dropped = [index for _, index in ordered[:cuts]]
        kept = [term for term, _ in ordered[cuts:]]
        return Working(_rounded_mean(kept), terms, dropped, len(kept))

    return per_team(working)


TIE_BREAKS = (
    TieBreak(
        key="fide_buchholz",
        name=gettext_noop("Buchholz (FIDE)"),
        short="BH",
        description=gettext_noop(
            "The sum of the opponents’ scores. An unplayed round counts as an opponent on the player’s own "
            "score, but at most that of the opponent by forfeit, or else of a draw in every round."
        ),
        measure=_buchholz(),
        before_adjustment=score_before_adjustment,
    ),
    TieBreak(
        key="fide_buchholz_cut1",
        name=gettext_noop("Buchholz cut 1 (FIDE)"),
        short="BH-C1",
        description=gettext_noop(
            "Buchholz without its lowest term. A round that the player chose to miss is cut first."
        ),
        measure=_buchholz(low=1),
        before_adjustment=score_before_adjustment,
    ),
    TieBreak(
        key="fide_buchholz_cut2",
        name=gettext_noop("Buchholz cut 2 (FIDE)"),
        short="BH-C2",
        description=gettext_noop(
            "Buchholz without its two lowest terms. Rounds that the player chose to miss are cut first."
        ),
        measure=_buchholz(low=2),
        before_adjustment=score_before_adjustment,
    ),
    TieBreak(
        key="fide_buchholz_median1",
        name=gettext_noop("Buchholz median 1 (FIDE)"),
        short="BH-M1",
        description=gettext_noop("Buchholz cut 1 without its highest term."),
        measure=_buchholz(low=1, high=1),
        before_adjustment=score_before_adjustment,
    ),
    TieBreak(
        key="fide_buchholz_median2",
        name=gettext_noop("Buchholz median 2 (FIDE)"),
        short="BH-M2",
        description=gettext_noop("Buchholz cut 2 without its two highest terms."),
        measure=_buchholz(low=2, high=2),
        before_adjustment=score_before_adjustment,
    ),
    TieBreak(
        key="fide_sonneborn_berger",
        name=gettext_noop("Sonneborn-Berger (FIDE)"),
        short="SB",
        description=gettext_noop(
            "The sum of the Buchholz terms, each multiplied by the points taken from that round."
        ),
        measure=_sonneborn_berger(),
        before_adjustment=_product_before_adjustment,
    ),
    TieBreak(
        key="fide_sonneborn_berger_cut1",
        name=gettext_noop("Sonneborn-Berger cut 1 (FIDE)"),
        short="SB-C1",
        description=gettext_noop(
            "Sonneborn-Berger without the term of the lowest-scoring opponent, or without the smallest term "
            "of a round that the player chose to miss, if that is larger."
        ),
        measure=_sonneborn_berger(low=1),
        before_adjustment=_product_before_adjustment,
    ),
    TieBreak(
        key="fide_direct_encounter",
        name=gettext_noop("Direct encounter (FIDE)"),
        short="DE",
        description=gettext_noop(
            "The games among the players still level decide, as far as no missing game could change their "
            "order. The value is the number of those players that this puts behind."
        ),
        measure=direct_encounter,
        last_step=gettext_noop("Number of players who were level, and whom this rule puts behind"),
        is_a_sum=False,
    ),
    TieBreak(
        key="fide_wins",
        name=gettext_noop("Wins (FIDE)"),
        short="WIN",
        description=gettext_noop("The number of rounds that gave the points of a win, played or not."),
        measure=_wins,
    ),
    TieBreak(
        key="fide_games_won",
        name=gettext_noop("Games won (FIDE)"),
        short="WON",
        description=gettext_noop("The number of games won at the board."),
        measure=_rounds_where(lambda outcome: outcome.played and outcome.kind == "win"),
    ),
    TieBreak(
        key="fide_black_games",
        name=gettext_noop("Games with Black (FIDE)"),
        short="BPG",
        description=gettext_noop("The number of games played at the board with Black."),
        measure=_rounds_where(lambda outcome: outcome.played and outcome.side == "b"),
    ),
    TieBreak(
        key="fide_black_wins",
        name=gettext_noop("Wins with Black (FIDE)"),
        short="BWG",
        description=gettext_noop("The number of games won at the board with Black."),
        measure=_rounds_where(
            lambda outcome: outcome.played and outcome.side == "b" and outcome.kind == "win"
        ),
    ),
    TieBreak(
        key="fide_progressive",
        name=gettext_noop("Progressive score (FIDE)"),
        short="PS",
        description=gettext_noop("The sum of the running total after each round."),
        measure=_progressive(),
    ),
    TieBreak(
        key="fide_progressive_cut1",
        name=gettext_noop("Progressive score cut 1 (FIDE)"),
        short="PS-C1",
        description=gettext_noop("The sum of the running total after each round but the first."),
        measure=_progressive(cuts=1),
    ),
    TieBreak(
        key="fide_average_rating",
        name=gettext_noop("Average rating of opponents (FIDE)"),
        short="ARO",
        description=gettext_noop(
            "The mean rating of the opponents met at the board, rounded. "
            "It is 0 for everyone if a player is unrated."
        ),
        measure=_average_rating(),
        last_step=gettext_noop("Rounded"),
    ),
    TieBreak(
        key="fide_average_rating_cut1",
        name=gettext_noop("Average rating of opponents cut 1 (FIDE)"),
        short="ARO-C1",
        description=gettext_noop("The average rating of opponents without the lowest-rated one."),
        measure=_average_rating(cuts=1),
        last_step=gettext_noop("Rounded"),
    ),
)
