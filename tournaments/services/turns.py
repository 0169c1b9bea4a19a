"""Long writes on SQLite, where one writer stops every other."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Self

from django.db import connection, transaction

from tournaments.services.receipts import ReceiptWriter

ROWS_AT_ONCE = 2000
TURN_SECONDS = 0.2
# SQLite keeps no queue: a writer who waits looks again every tenth of a second.
_PAUSE_SECONDS = 0.12


@contextmanager
def before_the_receipt() -> Iterator[None]:
    """For writes that show nowhere yet. If the server dies during them, the request must be done again."""
    wrappers = connection.execute_wrappers
    connection.execute_wrappers = [each for each in wrappers if not isinstance(each, ReceiptWriter)]
    try:
        yield
    finally:
        connection.execute_wrappers = wrappers


class Turns(ExitStack):
    """A transaction that may commit at each `give_way`, so what it has written by then must do no harm."""

    def __enter__(self) -> Self:
        self._can_give_way = connection.vendor == "sqlite" and not connection.in_atomic_block
        self._begin()
        return self

    def give_way(self) -> None:
        if self._can_give_way and time.monotonic() - self._since >= TURN_SECONDS:
            self.close()
            self._pause()
            self._begin()

    def _begin(self) -> None:
        self.enter_context(transaction.atomic())
        self._since = time.monotonic()

    def _pause(self) -> None:
        time.sleep(_PAUSE_SECONDS)
