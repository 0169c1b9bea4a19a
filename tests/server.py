"""A real `swissapp serve` on loopback, for the tests and the benchmarks."""

import os
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def child_environment(changes):
    """This process's variables, without Django's own. A change to None unsets one."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    return {name: value for name, value in (inherited | changes).items() if value is not None}


class Server:
    def __init__(
        self, environment, *arguments, command=(sys.executable, "-m", "swissapp"), port=None, **popen
    ):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        descriptor, self._log = tempfile.mkstemp(prefix="swissapp-log-")
        self.process = subprocess.Popen(
            [*command, "serve", "--port", str(self.port), *arguments],
            env=child_environment(environment),
            stdout=descriptor,
            stderr=subprocess.STDOUT,
            **popen,
        )
        os.close(descriptor)
        self._wait_for_an_answer()

    @property
    def output(self):
        return Path(self._log).read_text(encoding="utf-8")

    def _wait_for_an_answer(self):
        deadline = time.monotonic() + 60
        with httpx.Client(trust_env=False, verify=False) as client:
            while self.process.poll() is None and time.monotonic() < deadline:
                try:
                    client.get(f"{self.url}/healthz").raise_for_status()
                    return
                except httpx.HTTPError:
                    time.sleep(0.02)
        output = self.output
        self.stop()
        raise RuntimeError(f"The server did not start:\n{output}")

    def client(self, **options):
        return httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=60, **options)

    def stop(self):
        self.process.terminate()
        self.process.wait(30)
        Path(self._log).unlink(missing_ok=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
