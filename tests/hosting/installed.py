"""The product as people get it. This needs a package index, so it runs only when named: see .ci/run."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.server import Server

ROOT = Path(__file__).parents[2]
# Root's own Python may lie in a folder that nobody else can enter.
PYTHON, USER = ("/usr/bin/python3", {"user": "nobody"}) if os.geteuid() == 0 else (sys.executable, {})


def _run(*command):
    subprocess.run(command, check=True)


def _installed(folder, source):
    _run(PYTHON, "-m", "venv", folder / "venv")
    _run(folder / "venv/bin/pip", "install", "-q", source)
    return [folder / "venv/bin/swissapp"]


def from_a_wheel(folder):
    _run(sys.executable, "-m", "build", "--outdir", folder / "dist", ROOT)
    return _installed(folder, next(folder.glob("dist/*.whl")))


def from_git(folder):
    return _installed(folder, f"git+{ROOT.as_uri()}")


def from_a_clone(folder):
    script = folder / "clone/scripts/run"
    _run("git", "clone", "-q", ROOT, folder / "clone")
    _run(PYTHON, "-B", script, "--help")
    # The script says "serve" itself.
    return ["sh", "-c", f'shift; exec {PYTHON} {script} "$@"', "sh"]


@pytest.fixture
def folder():
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        yield Path(name)


@pytest.mark.parametrize("install", [from_a_wheel, from_git, from_a_clone])
def test_it_serves_whole_pages_away_from_the_checkout_without_root(install, folder):
    command = install(folder)
    bare = dict.fromkeys(("SWISSAPP_DATA_DIR", "DATABASE_URL", "XDG_DATA_HOME", "PYTHONPATH"))
    with (
        Server(bare | {"HOME": str(folder)}, command=command, cwd=folder, **USER) as server,
        server.client(follow_redirects=True) as client,
    ):
        link = re.search(r"/setup/\S+", server.output)[0]
        client.get(link)
        account = {"username": "ana", "password1": "tall green kettle", "password2": "tall green kettle"}
        client.post(link, data=account | {"csrfmiddlewaretoken": client.cookies["csrftoken"]})

        for path in ("/", "/new/", "/quick/", "/admin/", "/api/docs"):
            page = client.get(path)
            assert (page.status_code, page.url.path) == (200, path)
            assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text)
            assert any(asset.endswith(".css") for asset in assets), path
            assert [asset for asset in assets if client.get(asset).status_code != 200] == []
        assert "/api/tournaments" in client.get("/api/openapi.json").json()["paths"]
        assert "Traceback" not in server.output
