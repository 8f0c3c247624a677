"""Bringing the database up to date. Call it inside `company.one_at_a_time`."""

import sqlite3

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from phudge_site.data_folder import DataFolder
from phudge_site.database.sqlite.files import copy_database
from phudge_site.errors import SetupError


def migrate() -> None:
    name = connection.settings_dict["NAME"]
    try:
        executor = MigrationExecutor(connection)
        if is_from_a_later_version(executor.loader):
            raise SetupError(f"The database {name} is from a newer Phudge Table: upgrade this one.")
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            data = DataFolder(settings.PHUDGE_DATA)
            copy_database(data.database, data.aside("before-upgrade", ".sqlite3"))
        _migrate_all_or_none()
    except (DatabaseError, sqlite3.Error) as error:
        reason = str(error).partition("\n")[0]
        raise SetupError(f"Cannot bring the database {name} up to date: {reason}") from error
    finally:
        connection.close()


def _migrate_all_or_none() -> None:
    """Django commits each migration alone, and no release could open a database left half way."""
    # SQLite can change its tables only with foreign keys off, which no transaction may switch.
    with connection.constraint_checks_disabled(), transaction.atomic():
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except Exception as error:
            # SQLite's schema editor goes on to query the broken transaction, which hides the cause.
            is_sequel = isinstance(error, transaction.TransactionManagementError)
            cause = (error.__context__ if is_sequel else None) or error
            reason = f"{type(cause).__name__}: {cause}".partition("\n")[0]
            raise SetupError(
                f"Cannot bring the database {connection.settings_dict['NAME']} up to date "
                f"({reason}). Nothing was changed, so the earlier version still opens it."
            ) from error


def is_from_a_later_version(loader: MigrationLoader) -> bool:
    known = set(loader.disk_migrations)
    known.update(old for squashed in loader.disk_migrations.values() for old in squashed.replaces)
    return any(key[0] in loader.migrated_apps for key in set(loader.applied_migrations) - known)
