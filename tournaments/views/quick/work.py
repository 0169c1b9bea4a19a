"""Work whose size the visitor chooses: it has a deadline, and each address has only so much of it."""

import time
from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest

from tournaments.engine.messages import Refusal, gettext_noop
from tournaments.services.workers import TooSlow, run_apart
from tournaments.views.throttle import QUICK_MILLISECONDS

T = TypeVar("T")

DEADLINE_SECONDS = 10
_LEAST_COST = 50  # milliseconds, so that even the cheapest request counts


class Throttled(Refusal):
    """This address has had its share for now."""


def apart(request: HttpRequest, work: Callable[[], T]) -> T:
    """`work` must pickle, as a `partial` of a module's function does."""
    if QUICK_MILLISECONDS.is_spent(request):
        raise Throttled(gettext_noop("Too many tries. Nothing is lost. Wait a minute, then try again."))
    started = time.monotonic()
    try:
        return run_apart(work, seconds=DEADLINE_SECONDS)
    except TooSlow as slow:
        raise Refusal(
            gettext_noop("%(cause)s Nothing is lost. With an account, the event can go on as a tournament."),
            cause=slow.message,
        ) from None
    finally:
        milliseconds = int(1000 * (time.monotonic() - started))
        QUICK_MILLISECONDS.count(request, cost=max(_LEAST_COST, milliseconds))
