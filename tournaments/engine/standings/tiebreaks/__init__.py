"""Every tie-break, by its key."""

from tournaments.engine.standings.tiebreaks import cards, fide, general
from tournaments.engine.standings.tiebreaks.base import TieBreak

TIE_BREAKS: dict[str, TieBreak] = {
    rule.key: rule for module in (general, cards, fide) for rule in module.TIE_BREAKS
}
