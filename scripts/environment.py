"""Makes .venv if need be, installs the project into it, and runs its Python."""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "constraints.txt"
PIP_INSTALL = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]


def _fingerprint() -> str:
    """Changes with the dependencies, and when the clone is moved."""
    digest = hashlib.sha256(bytes(ROOT))
    digest.update((ROOT / "pyproject.toml").read_bytes())
    digest.update(CONSTRAINTS.read_bytes())
    return digest.hexdigest()


def make_venv() -> None:
    # An earlier try may have made the folder and then failed, as on a Debian without python3-venv.
    if not PYTHON.with_stem("pip").exists() or not PYTHON.exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")


def install(extras: str) -> None:
    # Nothing is fetched again until the dependencies change: a venue may have no internet.
    wanted = _fingerprint()
    stamp = VENV / f"installed-{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv ...", flush=True)
    make_venv()
    project = f"{ROOT}[{extras}]" if extras else str(ROOT)
    if subprocess.call([*PIP_INSTALL, "--constraint", CONSTRAINTS, "--editable", project]):
        sys.exit("The installation failed.")
    stamp.write_text(wanted)
    # Any extras include what scripts/run needs.
    (VENV / "installed-").write_text(wanted)


def run(*arguments: str, extras: str = "") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("swissapp needs Python 3.11 or later.")
    install(extras)
    os.chdir(ROOT)
    command = [str(PYTHON), *arguments, *sys.argv[1:]]
    if os.name == "nt":
        # Windows cannot hand the process over. Ctrl+C reaches both, and the child must be left to finish.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
