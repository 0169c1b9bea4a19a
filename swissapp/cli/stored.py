"""The verbs that work on the database. Models can be imported only once Django is loaded."""

import sys
from argparse import Namespace

from django.core.management import CommandError, call_command, execute_from_command_line

from swissapp.cli.database import load_django, migrated_database
from swissapp.cli.files import read_bytes, read_tournament
from tournaments.engine.demo import demo_tournament
from tournaments.engine.tournament import TournamentState
from tournaments.engine.wording.messages import Refusal
from tournaments.formats.files import document_in


def _store(state: TournamentState, document: bytes | None, username: str | None) -> None:
    with migrated_database():
        from django.contrib.auth.models import User

        from tournaments.services.documents import import_tournament

        owner = User.objects.filter(username=username).first() if username else None
        if username and owner is None:
            raise Refusal("There is no user “%(name)s”.", name=username)
        tournament = import_tournament(state, document, owner, "swissapp")
    # Both addresses are fixed. Reversing them would import every view, which takes a fifth of the command's time.
    print(f"Stored “{tournament.name}”. Its organiser’s pages are at /manage/{tournament.slug}/")
    print(f"/t/{tournament.slug}/")


def store(options: Namespace) -> None:
    data = read_bytes(options.file)
    state = read_tournament(options.file, data, options)
    _store(state, document_in(data, options.encoding), options.owner)


def demo(options: Namespace) -> None:
    _store(demo_tournament(), None, options.owner)


def export(options: Namespace) -> None:
    with migrated_database():
        from tournaments.models import Tournament
        from tournaments.services.documents import export_tournament

        _, _, slug = options.slug.strip("/").rpartition("/")  # A whole public path will do.
        tournament = Tournament.objects.filter(slug=slug).first()
        if tournament is None:
            raise Refusal("There is no tournament “%(slug)s”.", slug=options.slug)
        sys.stdout.buffer.write(export_tournament(tournament))


def back_up(options: Namespace) -> None:
    with migrated_database():
        from tournaments.services import backups

        count = backups.back_up(options.file)
        print(f"Saved all accounts and {count} tournament(s) to {options.file}")


def restore(options: Namespace) -> None:
    with migrated_database():
        from tournaments.services import backups

        count = backups.restore(options.file)
        print(f"Restored all accounts and {count} tournament(s).")


def password(options: Namespace) -> None:
    with migrated_database():
        try:
            call_command("changepassword", options.username)
        except CommandError as error:
            raise Refusal("%(cause)s", cause=error) from None
        except EOFError:
            raise Refusal("No password was typed. Nothing was changed.") from None


def manage(options: Namespace) -> None:
    load_django()
    execute_from_command_line(["swissapp manage", *options.arguments])
