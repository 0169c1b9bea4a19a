"""FIDE's tie-breaks (C.07, from 1 March 2026). Numbers in comments are its articles."""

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
    order = sorted(
        (score, term, index)
        for index, (score, term) in enumerate(zip(scores, terms, strict=True))
        if score is not None and term is not None
    )
    dropped = []
    for _ in range(min(cuts, len(order))):
        voluntary = [each for each in order if is_voluntary(record.outcomes[each[2]])]
        least = min(voluntary, key=lambda each: each[1], default=order[0])
        victim = least if least[1] >= order[0][1] else order[0]
        order.remove(victim)
        dropped.append(victim[2])
    return dropped


def _buchholz(low: int = 0, high: int = 0) -> Measure:
    def working(records: TeamRecords, record: TeamRecord) -> Working:
        terms = records.derived(opponents_scores)[record.team.id]
        dropped = _low_cuts(record, terms, terms, low) if low else []
        if high:
            kept = [(term, at) for at, term in enumerate(terms) if term is not None and at not in dropped]
            dropped += [at for _, at in sorted(kept)[-high:]]
        return total(terms, dropped)

    return per_team(working)


def _sonneborn_berger(low: int = 0) -> Measure:
    def working(records: TeamRecords, record: TeamRecord) -> Working:
        scores = records.derived(opponents_scores)[record.team.id]
        terms = [
            None if score is None else score * outcome.points
            for score, outcome in zip(scores, record.outcomes, strict=True)
        ]
        return total(terms, _low_cuts(record, scores, terms, low) if low else ())

    return per_team(working)


def _product_before_adjustment(records: TeamRecords, outcome: RoundOutcome) -> tuple[Decimal, str]:
    score, reason = score_before_adjustment(records, outcome)
    return score * outcome.points, reason


def _rounds_where(counts: Callable[[RoundOutcome], bool]) -> Measure:
    return per_team(
        lambda records, record: total(
            [None if outcome.kind == "pending" else int(counts(outcome)) for outcome in record.outcomes]
        )
    )


def _wins(records: TeamRecords, level: Sequence[TeamRecord]) -> list[Working]:
    win = records.tournament.rules.points.win
    return _rounds_where(lambda outcome: outcome.points == win)(records, level)


def _progressive(cuts: int = 0) -> Measure:
    return per_team(
        lambda records, record: total(
            list(accumulate([outcome.points for outcome in record.outcomes])),
            range(min(cuts, records.rounds)),
        )
    )


def _ratings(records: TeamRecords) -> dict[int, int]:
    """10: empty if anyone is unrated, since rating tie-breaks are then removed from the list."""
    players = [record.team for record in records.by_team.values() if record.ranked]
    ratings = {team.id: team.rating for team in players if team.rating}
    return ratings if len(ratings) == len(players) else {}


def _average_rating(cuts: int = 0) -> Measure:
    def working(records: TeamRecords, record: TeamRecord) -> Working:
        ratings = records.derived(_ratings)
        terms = [
            ratings.get(outcome.opponent) if outcome.opponent is not None and outcome.played else None
            for outcome in record.outcomes
        ]
        order = sorted([(term, index) for index, term in enumerate(terms) if term is not None])
        kept = [term for term, _ in order[cuts:]]
        halves_up = (2 * sum(kept) + len(kept)) // (2 * len(kept)) if kept else 0
        return Working(halves_up, terms, [index for _, index in order[:cuts]], len(kept))

    return per_team(working)


TIE_BREAKS = (
    TieBreak(
        "fide_buchholz",
        gettext_noop("Buchholz (FIDE)"),
        "BH",
        gettext_noop(
            "The sum of the opponents’ scores. An unplayed round counts as an opponent on the player’s own "
            "score, but at most that of the opponent by forfeit, or else of a draw in every round."
        ),
        _buchholz(),
        before_adjustment=score_before_adjustment,
    ),
    TieBreak(
        "fide_buchholz_cut1",
        gettext_noop("Buchholz cut 1 (FIDE)"),
        "BH-C1",
        gettext_noop("Buchholz without its lowest term. A round that the player chose to miss is cut first."),
        _buchholz(low=1),
        before_adjustment=score_before_adjustment,
    ),
    TieBreak(
        "fide_buchholz_cut2",
        gettext_noop("Buchholz cut 2 (FIDE)"),
        "BH-C2",
        gettext_noop(
            "Buchholz without its two lowest terms. Rounds that the player chose to miss are cut first."
        ),
        _buchholz(low=2),
        before_adjustment=score_before_adjustment,
    ),
    TieBreak(
        "fide_buchholz_median1",
        gettext_noop("Buchholz median 1 (FIDE)"),
        "BH-M1",
        gettext_noop("Buchholz cut 1 without its highest term."),
        _buchholz(low=1, high=1),
        before_adjustment=score_before_adjustment,
    ),
    TieBreak(
        "fide_buchholz_median2",
        gettext_noop("Buchholz median 2 (FIDE)"),
        "BH-M2",
        gettext_noop("Buchholz cut 2 without its two highest terms."),
        _buchholz(low=2, high=2),
        before_adjustment=score_before_adjustment,
    ),
    TieBreak(
        "fide_sonneborn_berger",
        gettext_noop("Sonneborn-Berger (FIDE)"),
        "SB",
        gettext_noop("The sum of the Buchholz terms, each multiplied by the points taken from that round."),
        _sonneborn_berger(),
        before_adjustment=_product_before_adjustment,
    ),
    TieBreak(
        "fide_sonneborn_berger_cut1",
        gettext_noop("Sonneborn-Berger cut 1 (FIDE)"),
        "SB-C1",
        gettext_noop(
            "Sonneborn-Berger without the term of the lowest-scoring opponent, or without the smallest term "
            "of a round that the player chose to miss, if that is larger."
        ),
        _sonneborn_berger(low=1),
        before_adjustment=_product_before_adjustment,
    ),
    TieBreak(
        "fide_direct_encounter",
        gettext_noop("Direct encounter (FIDE)"),
        "DE",
        gettext_noop(
            "The games among the players still level decide, as far as no missing game could change their "
            "order. The value is the number of those players that this puts behind."
        ),
        direct_encounter,
        last_step=gettext_noop("Number of players who were level, and whom this rule puts behind"),
        is_a_sum=False,
    ),
    TieBreak(
        "fide_wins",
        gettext_noop("Wins (FIDE)"),
        "WIN",
        gettext_noop("The number of rounds that gave the points of a win, played or not."),
        _wins,
    ),
    TieBreak(
        "fide_games_won",
        gettext_noop("Games won (FIDE)"),
        "WON",
        gettext_noop("The number of games won at the board."),
        _rounds_where(lambda outcome: outcome.played and outcome.kind == "win"),
    ),
    TieBreak(
        "fide_black_games",
        gettext_noop("Games with Black (FIDE)"),
        "BPG",
        gettext_noop("The number of games played at the board with Black."),
        _rounds_where(lambda outcome: outcome.played and outcome.side == "b"),
    ),
    TieBreak(
        "fide_black_wins",
        gettext_noop("Wins with Black (FIDE)"),
        "BWG",
        gettext_noop("The number of games won at the board with Black."),
        _rounds_where(lambda outcome: outcome.played and outcome.side == "b" and outcome.kind == "win"),
    ),
    TieBreak(
        "fide_progressive",
        gettext_noop("Progressive score (FIDE)"),
        "PS",
        gettext_noop("The sum of the running total after each round."),
        _progressive(),
    ),
    TieBreak(
        "fide_progressive_cut1",
        gettext_noop("Progressive score cut 1 (FIDE)"),
        "PS-C1",
        gettext_noop("The sum of the running total after each round but the first."),
        _progressive(cuts=1),
    ),
    TieBreak(
        "fide_average_rating",
        gettext_noop("Average rating of opponents (FIDE)"),
        "ARO",
        gettext_noop(
            "The mean rating of the opponents met at the board, rounded. "
            "It is 0 for everyone if a player is unrated."
        ),
        _average_rating(),
        last_step=gettext_noop("Rounded"),
    ),
    TieBreak(
        "fide_average_rating_cut1",
        gettext_noop("Average rating of opponents cut 1 (FIDE)"),
        "ARO-C1",
        gettext_noop("The average rating of opponents without the lowest-rated one."),
        _average_rating(cuts=1),
        last_step=gettext_noop("Rounded"),
    ),
)
