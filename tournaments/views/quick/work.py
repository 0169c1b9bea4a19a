"""Work whose size the visitor chooses: it has a deadline, and each address has only so much of it."""

import time
from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest

from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.services.workers import TooSlow, run_apart
from tournaments.views.plumbing.throttle import QUICK_MILLISECONDS

T = TypeVar("T")

DEADLINE_SECONDS = 10
_LEAST_COST = 50  # milliseconds, so that even the cheapest request counts


class Throttled(Refusal):
    """This address has had its share for now."""


def apart(request: HttpRequest, work: Callable[[], T]) -> T:
    """`work` must pickle, as a `partial` of a module's function does."""
    if QUICK_MILLISECONDS.is_spent(request):
        raise Throttled(gettext_noop("Too many tries. Nothing is lost. Wait a minute, then try again."))
    # Charged in full and then paid back, so that requests sent all at once cannot take every worker's time.
    deposit = int(1000 * DEADLINE_SECONDS)
    QUICK_MILLISECONDS.count(request, cost=deposit)
    started = time.monotonic()
    try:
        return run_apart(work, seconds=DEADLINE_SECONDS)
    except TooSlow as slow:
        raise Refusal(
            gettext_noop("%(cause)s Nothing was changed, and nothing is lost."),
            cause=slow.message,
        ) from None
    finally:
        milliseconds = int(1000 * (time.monotonic() - started))
        cost = min(max(milliseconds, _LEAST_COST), deposit)
        QUICK_MILLISECONDS.count(request, cost=cost - deposit)
