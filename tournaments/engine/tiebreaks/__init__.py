"""Every tie-break, by its key."""

from tournaments.engine.tiebreaks import cards, fide, general

TIE_BREAKS = {rule.key: rule for module in (general, cards, fide) for rule in module.TIE_BREAKS}
