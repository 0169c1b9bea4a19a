"""What happens inside a worker process. `workers` is the server's side of it."""

import faulthandler
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, TypeVar

import django
import django_stubs_ext
from django.conf import settings
from django.urls import get_resolver
from django.utils import translation

T = TypeVar("T")

_NICENESS = 10
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000
_LAST_RESORT_SECONDS = 30


def start(server_settings: dict[str, Any]) -> None:
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    # Pebble's own handler is written in Python, so it would wait for a long call into C to return.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    settings.configure(**server_settings)
    django_stubs_ext.monkeypatch()
    django.setup()
    get_resolver().url_patterns  # noqa: B018 (imports every view, so that no deadline is spent on that)
    # A tournament is a great many small tuples without cycles; looking through them often doubles the time.
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)
    _lower_priority()


def run(function: Callable[..., T], arguments: tuple[Any, ...], language: str | None, seconds: float) -> T:
    # If the server is killed during a call into C that never returns, only this watchdog can still act.
    faulthandler.dump_traceback_later(seconds + _LAST_RESORT_SECONDS, exit=True)
    try:
        with translation.override(language):
            return function(*arguments)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _end_with_the_server() -> None:
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)


def _lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(_NICENESS)
