"""The command line, from start to exit, in milliseconds."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.site import SIZES, fresh_state, milliseconds, print_table, scratch_database
from tests.server import Server
from tournaments.formats.document import write_document


def swissapp(*arguments):
    command = [sys.executable, "-m", "swissapp", *arguments]
    return subprocess.run(command, check=True, capture_output=True).stdout


def commands(file, times):
    address = swissapp("import", file).decode().splitlines()[-1]
    slug = address.split("/")[2]
    runs = {
        "pair": [file],
        "standings": [file],
        "convert": [file, "--to", "json"],
        "import": [file],
        "export": [slug],
    }
    return {verb: milliseconds(partial(swissapp, verb, *rest), times=times) for verb, rest in runs.items()}


def time_the_start(label):
    started = time.perf_counter()
    with Server({}):
        taken = 1000 * (time.perf_counter() - started)
    print(f"serve to its first answer, {label}: {taken:,.0f} ms")


def main():
    with scratch_database(), tempfile.TemporaryDirectory() as folder:
        time_the_start("the first time, with migrations")
        time_the_start("later")
        print()
        file = Path(folder, "tournament.json")
        columns = {}
        for size in SIZES:
            file.write_bytes(write_document(fresh_state(size)))
            columns[size] = commands(file, 5 if size <= 1000 else 1)
        print_table("Teams, after 9 rounds (ms)", columns)


if __name__ == "__main__":
    main()
