"""The backup file itself."""

import json
import shutil
import zipfile
import zlib
from pathlib import Path

from phudge_site.database.disk import flush_to_disk
from phudge_site.errors import SetupError

FORMAT = 1
DATABASE = "phudge.sqlite3"
_KEY = "secret-key"
_MANIFEST = "backup.json"
_SMALL = 4096
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


class Unusable(SetupError):
    def __init__(self, why: str) -> None:
        super().__init__(f"That file {why}. Nothing was changed.")


class TooNew(Unusable):
    def __init__(self) -> None:
        super().__init__("is from a newer Phudge Table: upgrade this one first")


def pack(file: Path, database: Path, key: str) -> None:
    """Private to this user, and on the disk when this returns."""
    file.touch(mode=0o600)
    with file.open("wb") as stream:
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_MANIFEST, json.dumps({"phudge_backup": FORMAT}))
            archive.writestr(_KEY, key + "\n")
            archive.write(database, DATABASE)
        flush_to_disk(stream)


def unpack(file: Path, database: Path) -> str:
    """Write the database out, and return the key. The zip's checksums cover both."""
    try:
        with zipfile.ZipFile(file) as archive:
            if json.loads(_small(archive, _MANIFEST))["phudge_backup"] > FORMAT:
                raise TooNew
            key = _small(archive, _KEY)
            with archive.open(DATABASE) as packed, database.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
    except _DAMAGE as error:
        raise Unusable("is damaged, or is not a backup of Phudge Table") from error
    return key


def _small(archive: zipfile.ZipFile, name: str) -> str:
    if archive.getinfo(name).file_size > _SMALL or not (text := archive.read(name).strip()):
        raise zipfile.BadZipFile(name)
    return text.decode()
