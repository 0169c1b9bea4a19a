import sqlite3
import tempfile
from pathlib import Path
from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.backends.signals import connection_created
from django.db.models.signals import pre_migrate
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        connection_created.connect(use_real_parameter_limit)
        connection_created.connect(replace_dead_connections)
        pre_migrate.connect(copy_database_aside, sender=self)


def use_real_parameter_limit(connection: Any, **_: Any) -> None:
    """Django 5.2 assumes 999 values to a query, and would store a large round in dozens of them."""
    if connection.vendor == "sqlite":
        connection.features.max_query_params = connection.connection.getlimit(
            sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER
        )


def replace_dead_connections(connection: Any, **_: Any) -> None:
    """A restart of PostgreSQL kills the whole pool. Its own check would find out one by one, with long pauses."""
    if connection.vendor == "postgresql" and connection.pool and not connection.is_usable():
        connection.close()
        connection.pool.check()
        connection.connect()


def copy_database_aside(using: str, plan: list[Any] | None = None, **_: Any) -> None:
    database = connections[using]
    if plan and database.vendor == "sqlite" and database.introspection.table_names():
        copy = Path(f"{database.settings_dict['NAME']}.before-{timezone.now():%Y%m%d-%H%M%S-%f}")
        # Under another name until it is whole: the disk may fill up.
        with tempfile.TemporaryDirectory(dir=copy.parent) as folder:
            (draft := Path(folder, "copy")).touch(0o600)
            database.cursor().execute("VACUUM INTO %s", [str(draft)])
            draft.replace(copy)
