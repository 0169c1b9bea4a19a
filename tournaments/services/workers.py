"""Work whose size a visitor chooses runs in other processes, because only a process can be stopped."""

import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.utils.translation import get_language
from pebble import ProcessExpired, ProcessPool

from tournaments.engine.wording.messages import Refusal, gettext_noop
from tournaments.services import worker_process

T = TypeVar("T")

DEADLINE_SECONDS = 20
_GLANCE_SECONDS = 0.1


class TooSlow(Refusal):
    """The work passed its deadline, and was ended."""


class Busy(Refusal):
    """The work was not done, through no fault of its own. It can be tried again."""

    def __init__(self) -> None:
        super().__init__(gettext_noop("The server is busy. Nothing was changed. Try again in a moment."))


class Workers:
    """A few processes, started when first needed and then kept, and a short queue for them."""

    def __init__(self, processes: int, queue: int) -> None:
        self._processes = processes
        self.places = threading.BoundedSemaphore(processes + queue)
        self._guard = threading.Lock()
        self._pool: ProcessPool | None = None

    def schedule(self, function: Callable[..., T], arguments: tuple[Any, ...], seconds: float) -> Future[T]:
        with self._guard:
            if self._pool is None or not self._pool.active:
                self._pool = self._new_pool()
            task = (function, arguments, get_language(), seconds)
            return self._pool.schedule(worker_process.run, task, timeout=seconds)

    def stop(self) -> None:
        with self._guard:
            pool, self._pool = self._pool, None
        if pool is not None:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()

    def _new_pool(self) -> ProcessPool:
        names = [name for name in dir(settings) if name.isupper() and settings.is_overridden(name)]  # type: ignore[misc]
        ours = {name: getattr(settings, name) for name in names}
        # Spawned on every system: a fork would copy the server's sockets, and locks that its threads hold.
        context: Any = multiprocessing.get_context("spawn")
        return ProcessPool(
            self._processes, initializer=worker_process.start, initargs=[ours], context=context
        )


class Visit(NamedTuple):
    """Which workers the present request may use, and whether its visitor has hung up."""

    workers: Workers
    gone: threading.Event


shared_workers = Workers(processes=2, queue=6)
visit: ContextVar[Visit | None] = ContextVar("visit", default=None)


def run_apart(function: Callable[..., T], *arguments: Any, seconds: float = DEADLINE_SECONDS) -> T:
    """What `function(*arguments)` returns or raises in a worker process, in the active language.

    The function must be at the top level of a module, and arguments and result must pickle. The seconds
    count from when the work starts. Raises TooSlow after them, and Busy if too much is waiting already.
    """
    workers, gone = visit.get() or Visit(shared_workers, threading.Event())
    if not workers.places.acquire(blocking=False):
        raise Busy
    try:
        outcome = workers.schedule(function, arguments, seconds)
        while not wait([outcome], _GLANCE_SECONDS).done:
            if gone.is_set():
                outcome.cancel()
                raise Busy
        return outcome.result()
    except TimeoutError:
        raise TooSlow(
            gettext_noop(
                "This was stopped after %(seconds)s seconds, the most that the server allows for it."
            ),
            seconds=f"{seconds:g}",
        ) from None
    except ProcessExpired:
        # Killed by the system for its memory, or crashed by a file.
        raise Refusal(gettext_noop("This was too much for the server, and was stopped.")) from None
    finally:
        workers.places.release()
