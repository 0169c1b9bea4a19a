"""The `swissapp` command. Each verb is imported when it is run, so that those for files start quickly.

files       the verbs that need only a file: pair, standings, check and convert
stored      the verbs that work on the database
serve       the server
database    loads Django and migrates, for the last two
printing    rows of text in columns
"""

import argparse
import gc
import io
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from tournaments.engine.wording.messages import Refusal

# Adds a verb by its name, its "module.function" and its summary.
_AddVerb = Callable[[str, str, str], argparse.ArgumentParser]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("swissapp", description="Swiss-system tournaments.")
    verbs = parser.add_subparsers(required=True, metavar="COMMAND")

    def verb(name: str, function: str, summary: str) -> argparse.ArgumentParser:
        added = verbs.add_parser(name, help=summary, description=summary)
        added.set_defaults(function=function)
        return added

    _add_serve(verb)
    _add_file_verbs(verb)
    _add_database_verbs(verb)
    return parser


def _add_serve(verb: _AddVerb) -> None:
    serve = verb("serve", "serve.serve", "Migrate the database, then serve the site.")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones on this network in")
    serve.add_argument("--port", type=int, default=8000)
    serve.add_argument("--workers", type=int, default=1, help="server processes")


def _add_file_verbs(verb: _AddVerb) -> None:
    pair = verb("pair", "files.pair", "Print the next round of each file.")
    pair.add_argument("--rounds", type=int, help="the number of planned rounds, in place of the file's")
    standings = verb("standings", "files.standings", "Print the standings of each file.")
    check = verb("check", "files.check", "Pair each round of each file again, and list the differences.")
    for reader in (pair, standings, check):
        reader.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="document, TRF file or roster"
        )
        reader.add_argument("--json", action="store_true", help="one line for each file")
        _add_reading_options(reader)

    convert = verb("convert", "files.convert", "Print a file in another format.")
    convert.add_argument("file", type=Path, metavar="FILE")
    convert.add_argument("--to", required=True, choices=["json", "trf"])
    _add_reading_options(convert)


def _add_database_verbs(verb: _AddVerb) -> None:
    store = verb("import", "stored.store", "Store a tournament, and print its public path.")
    store.add_argument("file", type=Path, metavar="FILE")
    _add_reading_options(store)
    demo = verb("demo", "stored.demo", "Store a half-played tournament to look at.")
    for creator in (store, demo):
        creator.add_argument("--owner", metavar="USERNAME", help="by default, the administrators")

    export = verb("export", "stored.export", "Print a tournament's document.")
    export.add_argument("slug", metavar="SLUG")

    backup = verb("backup", "stored.back_up", "Save the whole installation to a zip file.")
    backup.add_argument("file", type=Path, metavar="FILE")

    restore = verb("restore", "stored.restore", "Restore a backup into an empty installation.")
    restore.add_argument("file", type=Path, metavar="FILE")

    password = verb("password", "stored.password", "Set a user's password.")
    password.add_argument("username", metavar="USERNAME")

    manage = verb("manage", "stored.manage", "Run a Django management command.")
    manage.add_argument("arguments", nargs=argparse.REMAINDER)


def _add_reading_options(reader: argparse.ArgumentParser) -> None:
    reader.add_argument(
        "--encoding",
        default="",
        metavar="NAME",
        help="of a file that is not Unicode, such as cp1250, cp1251, shift_jis, gbk or euc-kr",
    )
    reader.add_argument("--sheet", default="", metavar="NAME", help="of a workbook with several")


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):
        # Windows would otherwise write to a pipe in a code page that cannot hold every name.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A tournament is a great many small tuples without cycles; looking through them often doubles the time.
    gc.set_threshold(100_000, 20, 100)
    module, function = options.function.split(".")
    try:
        run = getattr(import_module(f"swissapp.cli.{module}"), function)
        return int(run(options) or 0)
    except BrokenPipeError:
        return 1
    except (Refusal, OSError) as error:
        print(f"swissapp: {error}", file=sys.stderr)
        return 1
