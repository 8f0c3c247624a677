import shutil
import sys

import pytest

from tests.support.servers import ROOT

_LATER_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("combat", "{latest}")]
    operations = [migrations.RunSQL("UPDATE combat_campaign SET name = name || ' II'")]
"""


@pytest.fixture
def next_version(tmp_path_factory):
    """An `executable` with one more migration, which adds II to each name every time it runs."""
    folder = tmp_path_factory.mktemp("next-version") / "later"
    shutil.copytree(ROOT / "combat" / "migrations", folder)
    latest = max(file.stem for file in folder.glob("0*.py"))
    (folder / "9999_later.py").write_text(_LATER_MIGRATION.format(latest=latest))
    program = (
        f"import sys; sys.path[:0] = {[str(ROOT), str(folder.parent)]};"
        "from phudge_site import cli, settings; settings.MIGRATION_MODULES = {'combat': 'later'};"
        "cli.main()"
    )
    script = folder.with_name("manage.py")
    script.write_text(program)
    return (sys.executable, str(script))


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request):
    """The environment for each in turn."""
    if request.param == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("database_url")}
