"""Making a backup, while people play."""

import tempfile
from pathlib import Path

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from phudge_site.backups import archive, rows
from phudge_site.data_folder import DataFolder
from phudge_site.database.migrating import is_from_a_later_version
from phudge_site.database.sqlite.files import copy_database
from phudge_site.errors import SetupError


def back_up(file: Path) -> None:
    """The file appears whole or not at all."""
    data = DataFolder(settings.PHUDGE_DATA)
    is_sqlite = connection.vendor == "sqlite"
    if (is_sqlite and not data.database.exists()) or not _history().applied_migrations:
        raise SetupError("There is nothing to back up. Check PHUDGE_DATA and DATABASE_URL.")
    # A key made now would open none of the saved seats.
    if not (settings.PHUDGE_SECRET_KEY or data.key_file.exists()):
        raise SetupError(f"There is no {data.key_file}. Check PHUDGE_DATA or PHUDGE_SECRET_KEY.")
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".draft-") as scratch:
        database, draft = Path(scratch) / archive.DATABASE, Path(scratch) / "backup.zip"
        if is_sqlite:
            copy_database(data.database, database)
        else:
            _copy_postgresql(database)
        archive.pack(draft, database, str(settings.SECRET_KEY))
        draft.replace(file)


def _history() -> MigrationLoader:
    return MigrationLoader(connection)


def _copy_postgresql(file: Path) -> None:
    with transaction.atomic(), rows.opened(file) as copy:
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        history = _history()
        if is_from_a_later_version(history):
            raise SetupError("The database is from a newer Phudge Table: back it up with that one.")
        # The tables as they stand, which just before an upgrade is not as the models have them.
        applied = sorted(key for key in history.applied_migrations if key in history.graph.nodes)
        state = MigrationExecutor(copy).migrate(applied)
        with transaction.atomic(copy.alias):
            rows.replace_rows(state.apps.get_models(include_auto_created=True), connection, copy)
