import gc
import os
import sys
from contextlib import suppress

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "swissapp.settings")
_site = get_wsgi_application()

from tournaments.live.front import Front  # noqa: E402 (it needs the models, which the line above loads)


def _tune_the_interpreter() -> None:
    # A save gives up the interpreter at every query, and waits this long to get it back from a busy thread.
    sys.setswitchinterval(0.001)
    # A tournament is a great many small tuples without cycles. Looking through them often would only cause pauses.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


def _allow_many_sockets() -> None:
    """Each viewer holds two sockets, and macOS allows 256 by default."""
    if sys.platform != "win32":
        import resource

        current, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = min(ceiling, 24_000)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(current, wanted), ceiling))


application = Front(_site)
_tune_the_interpreter()
_allow_many_sockets()
