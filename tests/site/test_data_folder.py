import os
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from phudge_site.data_folder import DataFolder
from phudge_site.errors import SetupError
from tests.support.servers import manage


def test_a_command_with_no_use_for_data_leaves_none(tmp_path):
    result = manage(tmp_path / "data", "check")
    assert result.returncode == 0, result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_command_that_needs_the_database_makes_the_folder(tmp_path):
    result = manage(tmp_path / "new" / "data", "migrate")
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "new" / "data" / "phudge.sqlite3").exists()


def test_servers_that_start_together_agree_on_one_private_key(tmp_path):
    data = DataFolder(tmp_path / "data")
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(DataFolder.secret_key, [data] * 8))
    assert keys == {data.secret_key()}
    assert len(keys.pop()) >= 50
    (file,) = data.path.iterdir()
    assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600


def test_an_emptied_key_is_never_used_or_silently_replaced(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(SetupError, match="is empty"):
        DataFolder(tmp_path).secret_key()


@pytest.mark.django_db
def test_sqlite_commits_durably_and_queues_its_writers():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)
    assert connection.transaction_mode == "IMMEDIATE"
