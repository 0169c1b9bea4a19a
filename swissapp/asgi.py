import gc
import os
import sys
from contextlib import suppress

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "swissapp.settings")
_site = get_wsgi_application()

from tournaments.live.front import Front  # noqa: E402 (it needs the models, which the line above loads)

application = Front(_site)

# A save gives up the interpreter at every query, and waits this long to get it back from a busy thread.
sys.setswitchinterval(0.001)
# An event is a great many small tuples without cycles. Looking through them often would only cause pauses.
gc.freeze()
gc.set_threshold(50_000, 20, 100)
if sys.platform != "win32":
    import resource

    # Each viewer holds two sockets, and macOS allows 256 by default.
    _soft, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(_soft, min(_hard, 24_000)), _hard))
