from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

from phudge_site.data_folder import DataFolder


class DatabaseWrapper(base.DatabaseWrapper):
    """Makes the folder on connecting, so that a command with no use for data leaves no trace."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        DataFolder(Path(conn_params["database"]).parent).create()
        return super().get_new_connection(conn_params)
