"""An installation of its own, used only as people use it: by the command line and over HTTP."""

import os
import re
import subprocess
import sys
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.server import Server, child_environment

PASSWORD = "tall green kettle"
posix_only = pytest.mark.skipif(os.name != "posix", reason="This needs POSIX.")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="This needs Linux.")


def unavailable(reason):
    """CI installs everything, so there a missing program is a fault."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def swissapp(environment, *arguments, **options):
    return subprocess.run(
        [sys.executable, "-m", "swissapp", *map(str, arguments)],
        env=child_environment(environment),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )


def refusal(finished):
    """The one plain message of a command that was refused."""
    assert finished.returncode == 1, finished.stdout
    assert finished.stderr.startswith("swissapp: ") and "Traceback" not in finished.stderr, finished.stderr
    return finished.stderr


class Installation:
    def __init__(self, folder, database_url=None):
        self.folder = folder
        self.database_file = folder / "swissapp.sqlite3"
        self.environment = {"SWISSAPP_DATA_DIR": str(folder), "DATABASE_URL": database_url}

    def attempt(self, *arguments, **options):
        return swissapp(self.environment, *arguments, **options)

    def run(self, *arguments, **options):
        finished = self.attempt(*arguments, **options)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    def serve(self, *arguments, **settings):
        return Server(self.environment | settings, *arguments)


@contextmanager
def new_database(server_url, options=""):
    """The address of an empty database on that PostgreSQL. With no server, None: the embedded one."""
    if not server_url:
        yield None
        return
    name = f"swissapp_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} {options}")
    yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def submit(client, path, **fields):
    """Open a page and send its form, as a browser would."""
    page = client.get(path, follow_redirects=True)
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]
    return client.post(page.url, data={"csrfmiddlewaretoken": token, **fields})


def sign_in(client, username="ana", password=PASSWORD):
    return submit(client, "/account/sign-in/", username=username, password=password)


def setup_link(server):
    return re.search(r"/setup/\S+", server.output)[0]


def set_up(server, client):
    """Create the administrator “ana”, and leave the client signed in."""
    account = {"username": "ana", "email": "ana@example.org", "password1": PASSWORD, "password2": PASSWORD}
    assert submit(client, setup_link(server), **account).status_code == 302


def api_token(client):
    submit(client, "/account/", token="test")
    return re.search(r"<code>([\w-]{43,})</code>", client.get("/account/").text)[1]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def revisions(stream):
    """The revision that each event of an open stream tells of."""
    assert stream.status_code == 200
    heartbeats = 0
    for line in stream.iter_lines():
        heartbeats += "heartbeat" in line
        assert heartbeats < 3, "The stream is alive, but tells of no change."
        match = re.search(r'"revision": "(\d+)"', line)
        if match:
            yield match[1]
