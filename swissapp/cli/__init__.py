"""The `swissapp` command. Each verb is imported when it is run, so that those for files start quickly."""

import argparse
import gc
import io
import sys
from importlib import import_module
from pathlib import Path

from tournaments.engine.wording.messages import Refusal


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("swissapp", description="Swiss-system tournaments.")
    verbs = parser.add_subparsers(required=True, metavar="COMMAND")

    def verb(name: str, function: str, summary: str) -> argparse.ArgumentParser:
        added = verbs.add_parser(name, help=summary, description=summary)
        added.set_defaults(function=function)
        return added

    serve = verb("serve", "serve.serve", "Migrate the database, then serve the site.")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on this network in")
    serve.add_argument("--port", type=int, default=8000)
    serve.add_argument("--workers", type=int, default=1, help="server processes")

    pair = verb("pair", "files.pair", "Print the next round of each file.")
    pair.add_argument("--rounds", type=int, help="the number of planned rounds, in place of the file's")
    standings = verb("standings", "files.table", "Print the table of each file.")
    check = verb("check", "files.check", "Pair each round of each file again, and list the differences.")
    for reader in (pair, standings, check):
        reader.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="document, TRF file or roster"
        )
        reader.add_argument("--json", action="store_true", help="one line for each file")
    convert = verb("convert", "files.convert", "Print a file in another format.")
    convert.add_argument("file", type=Path, metavar="FILE")
    convert.add_argument("--to", required=True, choices=["json", "trf"])

    store = verb("import", "stored.store", "Store a tournament, and print its public path.")
    store.add_argument("file", type=Path, metavar="FILE")
    for reader in (pair, standings, check, convert, store):
        reader.add_argument(
            "--encoding",
            default="",
            metavar="NAME",
            help="of a file that is not Unicode, such as cp1250, cp1251, shift_jis, gbk or euc-kr",
        )
        reader.add_argument("--sheet", default="", metavar="NAME", help="of a workbook with several")
    for creator in (store, verb("demo", "stored.demo", "Store a half-played event to look at.")):
        creator.add_argument("--owner", metavar="USERNAME", help="by default, the administrators")
    verb("export", "stored.export", "Print a tournament's document.").add_argument("slug", metavar="SLUG")
    verb("backup", "stored.back_up", "Save the whole installation to a zip file.").add_argument(
        "file", type=Path, metavar="FILE"
    )
    verb("restore", "stored.restore", "Restore a backup into an empty installation.").add_argument(
        "file", type=Path, metavar="FILE"
    )
    verb("password", "stored.password", "Set a user's password.").add_argument("username", metavar="USERNAME")
    verb("manage", "stored.manage", "Run a Django management command.").add_argument(
        "arguments", nargs=argparse.REMAINDER
    )
    return parser


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):
        # Windows would otherwise write to a pipe in a code page that cannot hold every name.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # An event is a great many small tuples without cycles; looking through them often doubles the time.
    gc.set_threshold(100_000, 20, 100)
    module, function = options.function.split(".")
    try:
        return int(getattr(import_module(f"swissapp.cli.{module}"), function)(options) or 0)
    except BrokenPipeError:
        return 1
    except (Refusal, OSError) as error:
        print(f"swissapp: {error}", file=sys.stderr)
        return 1
