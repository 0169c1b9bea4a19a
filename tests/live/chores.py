"""Work for the tests of worker processes, which must be able to import it."""

import os
import time

from django.utils.translation import gettext

from tournaments.engine.wording.messages import Conflict, Message


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return outcome


def is_running(pid):
    """A zombie has ended, and only waits to be collected."""
    try:
        with open(f"/proc/{pid}/stat") as status:
            return status.read().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def word_for_standings():
    return gettext("Standings")


def refuse():
    raise Conflict("100%% of %(what)s", what=Message("Standings"))


def hold(folder):
    """Leaves its process id in the folder, and works until the folder is gone."""
    (folder / str(os.getpid())).touch()
    while folder.exists():
        time.sleep(0.02)


def holder(folder):
    return int(wait_for(lambda: next(folder.iterdir(), None)).name)


def never_answer(*_):
    time.sleep(1000)
