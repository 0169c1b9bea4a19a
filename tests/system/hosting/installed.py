"""The product as people get it. This needs a package index, so it runs only when named: see .ci/run."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.server import Server
from tests.system.hosting.installation import api_token, bearer, set_up

ROOT = Path(__file__).parents[3]
# Root's own Python may lie in a folder that nobody else can enter.
PYTHON = "/usr/bin/python3" if os.geteuid() == 0 else sys.executable
USER = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.geteuid() == 0 else {}


def _run(*command):
    subprocess.run(command, check=True)


def _installed(folder, source, constraints=ROOT / "constraints.txt"):
    _run(PYTHON, "-m", "venv", folder / "venv")
    _run(folder / "venv/bin/pip", "install", "-q", "--constraint", constraints, source)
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


def _a_worker_makes_a_download(client):
    body = {"name": "Large", "teams": [{"name": f"Team {number}"} for number in range(6000)]}
    created = client.post("/api/tournaments", json=body, headers=bearer(api_token(client)))
    assert "Team 5999" in client.get(f"{created.json()['url']}download/standings.csv").text


def _serves_whole_pages(server):
    with server.client() as client:
        set_up(server, client)
        for path in ("/", "/new/", "/quick/", "/admin/", "/api/docs"):
            assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', client.get(path).raise_for_status().text)
            assert any(asset.endswith(".css") for asset in assets), path
            assert [asset for asset in assets if client.get(asset).status_code != 200] == []
        assert "/api/tournaments" in client.get("/api/openapi.json").json()["paths"]
        _a_worker_makes_a_download(client)
    assert "Traceback" not in server.output


@pytest.mark.parametrize("install", [from_a_wheel, from_git, from_a_clone])
def test_it_serves_whole_pages_away_from_the_checkout_without_root(install, folder):
    bare = dict.fromkeys(("SWISSAPP_DATA_DIR", "DATABASE_URL", "XDG_DATA_HOME", "PYTHONPATH"))
    with Server(bare | {"HOME": str(folder)}, command=install(folder), cwd=folder, **USER) as server:
        _serves_whole_pages(server)


def _build_context(folder):
    folder.mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.M):
        copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
        copy(ROOT / name, folder / name)
    return folder


def test_the_image_s_commands_serve_from_postgresql_and_insist_on_it(folder, on_postgres):
    found = re.findall(r"(?:CMD|ENTRYPOINT) (\[.*)", (ROOT / "Dockerfile").read_text())
    health_check, entry_point, (_serve, *arguments) = map(json.loads, found)
    source = _build_context(folder / "source")
    _installed(folder, source, source / "constraints.txt")
    image = {"PATH": f"{folder}/venv/bin:/usr/bin:/bin", "SWISSAPP_DATA_DIR": str(folder / "data")}
    inside = {"env": image, "cwd": folder, "capture_output": True, "text": True, **USER}

    refused = subprocess.run([*entry_point, "demo"], **inside)
    assert refused.returncode and "DATABASE_URL" in refused.stderr
    with Server(
        on_postgres.environment | image, *arguments, command=entry_point, cwd=folder, **USER
    ) as server:
        _serves_whole_pages(server)
        health_check = [part.replace("8000", str(server.port)) for part in health_check]
        assert subprocess.run(health_check, **inside).returncode == 0
    assert subprocess.run(health_check, **inside).returncode == 1
    assert [path.name for path in (folder / "data").iterdir()] == ["secret-key"]
