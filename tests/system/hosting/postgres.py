"""A PostgreSQL that tests may stop and start."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.server import free_port
from tests.system.hosting.installation import unavailable

# PostgreSQL refuses to run as root.
OWNER = "postgres" if os.name == "posix" and os.geteuid() == 0 else None


def _programs():
    # Debian keeps them off the PATH.
    folders = [*map(str, Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"]]
    initdb = shutil.which("initdb", path=os.pathsep.join(folders))
    if initdb is None or os.name != "posix":
        unavailable("This needs PostgreSQL's programs, on POSIX.")
    return Path(initdb).parent


def hand_over(folder):
    if OWNER:
        shutil.chown(folder, OWNER)


class Postgres:
    def __enter__(self):
        self._programs, self._port = _programs(), free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="swissapp-postgres-"))
        self.url = f"postgres://swissapp@127.0.0.1:{self._port}/postgres"
        hand_over(self._folder)
        self._run(
            "initdb", "--no-sync", "--auth=trust", "--username=swissapp", "--encoding=UTF8", "--locale=C"
        )
        self.start()
        return self

    def _run(self, program, *arguments, check=True):
        command = [self._programs / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=OWNER, stdout=subprocess.DEVNULL, check=check)

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--log=log", "-o", options)

    def crash(self, check=True):
        """No checkpoint is written, so the next start has to recover."""
        self._run("pg_ctl", "stop", "--mode=immediate", check=check)

    def __exit__(self, *_):
        self.crash(check=False)
        shutil.rmtree(self._folder)
