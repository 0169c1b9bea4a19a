"""Runs each benchmark named, or all of them. With DATABASE_URL set, those of the site use that server."""

import argparse
import subprocess
import sys

BENCHMARKS = ("pairing", "dutch", "commands", "pages", "crowd", "strangers")

parser = argparse.ArgumentParser("scripts/bench", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
for name in parser.parse_args().names or BENCHMARKS:
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
