"""What a tie-break is: a named measure that shows its working."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tournaments.engine.ledger import Ledger, Record
from tournaments.engine.rules import ZERO
from tournaments.engine.text import number_text

Value = Decimal | Fraction | int


class Working(NamedTuple):
    value: Value  # the higher, the better
    terms: Sequence[Value | None]  # one for each round; None where the round has no part in it
    dropped: Sequence[int] = ()  # indexes of the terms that are cut
    divisor: int | None = None  # for a mean or a rate


Measure = Callable[[Ledger, Sequence[Record]], list[Working]]


class TieBreak(NamedTuple):
    key: str
    name: str
    short: str  # the column heading
    description: str
    measure: Measure  # is given the teams still level when the chain gets here
    percentage: bool = False

    def text(self, value: Value) -> str:
        """A value or one of its terms, as the table shows it."""
        if not isinstance(value, Fraction):
            return number_text(value)
        exact = Decimal(value.numerator) / value.denominator
        return f"{100 * exact:.2f}" if self.percentage else number_text(round(exact, 4))


def per_team(working: Callable[[Ledger, Record], Working]) -> Measure:
    """A measure that does not depend on who else is level."""
    return lambda ledger, level: [working(ledger, record) for record in level]


def total(terms: Sequence[Decimal | int | None], dropped: Sequence[int] = ()) -> Working:
    value = sum(filter(None, terms), ZERO)
    for index in dropped:
        value -= terms[index] or ZERO
    return Working(value, terms, dropped)
