"""Getting Django and its database ready for a command."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from tournaments.engine.wording.messages import Refusal

_MIGRATION_LOCK = 0x5357495353  # any number that every process agrees on


def load_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "swissapp.settings")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise Refusal("%(cause)s", cause=error) from None


@contextmanager
def migrated_database() -> Iterator[None]:
    load_django()
    try:
        _knock()
        _migrate()
        yield
    except Error as error:
        raise Refusal("The database does not answer or cannot write: %(cause)s", cause=error) from None
    finally:
        connection.close()
        if connection.vendor == "postgresql":
            connection.close_pool()  # type: ignore[attr-defined]


def _knock() -> None:
    """The pool would say only that it timed out, and not that the password is wrong."""
    if connection.vendor == "postgresql":
        with connection.wrap_database_errors:
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    unknown = executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys()
    if any(app == "tournaments" for app, _ in unknown):
        raise Refusal(
            "This database was written by a later release of swissapp. Upgrade, or restore a backup."
        )
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        if connection.vendor == "postgresql":
            # Several machines may start at once. The lock goes when the pool is closed.
            connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
