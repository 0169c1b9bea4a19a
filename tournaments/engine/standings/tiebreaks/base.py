"""What a tie-break is: a named measure that shows its working."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tournaments.engine.rules import ZERO
from tournaments.engine.standings.records import RoundOutcome, TeamRecord, TeamRecords
from tournaments.engine.text import number_text

Value = Decimal | Fraction | int


class Working(NamedTuple):
    value: Value  # the higher, the better
    terms: Sequence[Value | None]  # one for each round; None where the round has no part in it
    dropped: Sequence[int] = ()  # indexes of the terms that are cut
    divisor: int | None = None  # for a mean or a rate


Measure = Callable[[TeamRecords, Sequence[TeamRecord]], list[Working]]
# A round's term as it would be without the rule's adjustment, and what that adjustment is called.
BeforeAdjustment = Callable[[TeamRecords, RoundOutcome], tuple[Value, str]]


class TieBreak(NamedTuple):
    key: str
    name: str
    short: str  # the column heading
    description: str
    measure: Measure  # is given the teams still level when the chain gets here
    percentage: bool = False
    # The rest is for the page that shows how a value adds up.
    before_adjustment: BeforeAdjustment | None = None
    last_step: str = ""  # the name of what leads from the sum of the terms to the value
    is_a_sum: bool = True  # otherwise the terms only say which rounds were looked at

    def text(self, value: Value) -> str:
        """A value or one of its terms, as the standings show it."""
        if not isinstance(value, Fraction):
            return number_text(value)
        if self.percentage:
            return f"{percent(value)}%"
        return number_text(round(Decimal(value.numerator) / value.denominator, 4))


def percent(rate: Fraction) -> Decimal:
    """The figure that pages and downloads show for a rate."""
    return round(Decimal(100 * rate.numerator) / rate.denominator, 2)


def per_team(working: Callable[[TeamRecords, TeamRecord], Working]) -> Measure:
    """A measure that does not depend on who else is level."""
    return lambda records, level: [working(records, record) for record in level]


def total(terms: Sequence[Decimal | int | None], dropped: Sequence[int] = ()) -> Working:
    """The sum of the terms, without those at the dropped indexes."""
    value = sum(filter(None, terms), ZERO)
    for index in dropped:
        value -= terms[index] or ZERO
    return Working(value, terms, dropped)
