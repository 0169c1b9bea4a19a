"""Every tie-break, by its key.

The standings split the teams by points, and then hand each group that is still level to the next tie-break
of the chain. It answers with a `Working` for each team: the value, and the term that each round gave.
To add one, write its measure and list it in the `TIE_BREAKS` of its family.

base.py            what a tie-break is
general.py         those of the general rules
cards.py           the rates of card games
fide.py            FIDE's, with fide_unplayed.py for unplayed rounds and fide_encounter.py
explanation.py     a value as lines that add up to it
"""

from tournaments.engine.standings.tiebreaks import cards, fide, general
from tournaments.engine.standings.tiebreaks.base import TieBreak

_ALL = (*general.TIE_BREAKS, *cards.TIE_BREAKS, *fide.TIE_BREAKS)

TIE_BREAKS: dict[str, TieBreak] = {rule.key: rule for rule in _ALL}
