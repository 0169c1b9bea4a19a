"""The command line, from start to exit, in milliseconds."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.site import SIZES, fresh_event, milliseconds, print_table, scratch_database
from tests.server import Server
from tournaments.formats.document import write_document


def swissapp(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "swissapp", *arguments], check=True, capture_output=True
    ).stdout


def commands(file, times):
    slug = swissapp("import", file).decode().splitlines()[-1].split("/")[2]
    runs = {
        "pair": [file],
        "standings": [file],
        "convert": [file, "--to", "json"],
        "import": [file],
        "export": [slug],
    }
    return {
        verb: milliseconds(lambda v=verb, rest=rest: swissapp(v, *rest), times=times)
        for verb, rest in runs.items()
    }


def main():
    with scratch_database(), tempfile.TemporaryDirectory() as folder:
        servers = []
        for label in ("the first time, with migrations", "later"):
            print(
                f"serve to its first answer, {label}: {milliseconds(lambda: servers.append(Server({})), times=1):,.0f} ms"
            )
            servers.pop().stop()
        print()
        file, columns = Path(folder, "event.json"), {}
        for size in SIZES:
            file.write_bytes(write_document(fresh_event(size)))
            columns[size] = commands(file, 5 if size <= 1000 else 1)
        print_table("Teams, after 9 rounds (ms)", columns)


if __name__ == "__main__":
    main()
