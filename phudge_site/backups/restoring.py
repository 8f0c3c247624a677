"""Putting a backup in place of everything, in one transaction, even under a running server."""

import tempfile
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Max

from combat.models import Campaign
from phudge_site.backups import archive, rows
from phudge_site.backups.saving import back_up
from phudge_site.data_folder import DataFolder
from phudge_site.database import process_locks
from phudge_site.database.migrating import is_from_a_later_version, migrate
from phudge_site.errors import SetupError

_LEAP = 1_000_000  # clear even of a deleted campaign, which a cache may still hold


def restore(file: Path, *, replace: bool) -> Path | None:
    """Returns where the campaigns that it replaced were saved, if there were any."""
    data, aside = DataFolder(settings.PHUDGE_DATA), None
    data.check_writable()
    with tempfile.TemporaryDirectory(dir=data.path, prefix=".draft-") as scratch:
        database = Path(scratch) / archive.DATABASE
        key = archive.unpack(file, database)
        with rows.opened(database) as backup, process_locks.one_at_a_time():
            _check_and_upgrade(backup)
            is_new_key = key != str(settings.SECRET_KEY)
            if is_new_key:
                _check_key_can_change()
            migrate()
            if not replace:
                _check_empty()
            elif Campaign.objects.exists():
                back_up(aside := data.aside("before-restore", ".zip"))
            _replace_everything(backup, replace=replace)
            if is_new_key:
                data.replace_secret_key(key)
    return aside


def _check_and_upgrade(backup: BaseDatabaseWrapper) -> None:
    try:
        with backup.cursor() as cursor:
            cursor.execute("PRAGMA integrity_check")
            is_sound = cursor.fetchone() == ("ok",)
        executor = MigrationExecutor(backup)
        if not (is_sound and executor.loader.applied_migrations):
            raise archive.Unusable("holds a damaged database")
        if is_from_a_later_version(executor.loader):
            raise archive.TooNew
        executor.migrate(executor.loader.graph.leaf_nodes())
        backup.check_constraints()
    except DatabaseError as error:
        raise archive.Unusable("holds a damaged database") from error


def _check_key_can_change() -> None:
    if settings.PHUDGE_SECRET_KEY:
        raise archive.Unusable(
            "has another secret key than PHUDGE_SECRET_KEY, so none of its links would work. "
            "Set that to the text of `secret-key` in the zip, or unset it"
        )
    if process_locks.is_served():
        raise archive.Unusable(
            "has another secret key than the running server. Stop the server, then restore"
        )


def _check_empty() -> None:
    if count := Campaign.objects.count():
        raise SetupError(
            f"This database holds {count} campaign(s). Add --replace to put the backup in their "
            "place. Nothing was changed."
        )


def _replace_everything(backup: BaseDatabaseWrapper, *, replace: bool) -> None:
    with transaction.atomic():
        if connection.vendor == "postgresql":  # SQLite's transaction has shut writers out already
            with connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {Campaign._meta.db_table} IN EXCLUSIVE MODE")
        if not replace:
            _check_empty()
        was = _highest_version()
        is_in_use = was is not None or process_locks.is_served()
        try:
            rows.replace_rows(apps.get_models(include_auto_created=True), backup, connection)
        except ValueError as error:
            raise archive.Unusable("holds a damaged database") from error
        if is_in_use:
            # Caches and browsers know a state by its version, so no version may be used twice.
            fresh = max(was or 0, _highest_version() or 0) + _LEAP
            Campaign.objects.update(version=fresh, turn_version=fresh)


def _highest_version() -> int | None:
    highest: int | None = Campaign.objects.aggregate(highest=Max("version"))["highest"]
    return highest
