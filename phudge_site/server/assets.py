"""Static files, served from `/static/<digest of them all>/`.

One digest in the path, and not one in each name, lets ES modules import one another by relative
path with no rewriting. Browsers keep the files for good, and an upgrade changes every address.
"""

import contextlib
import hashlib
import re
import shutil
import tempfile
from functools import cache
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.storage import FileSystemStorage
from rjsmin import jsmin
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from phudge_site.security.host_check import Application

_STYLE_IMPORT = re.compile(rb'^@import "(\w+\.css)";', re.MULTILINE)
_STYLE_PADDING = re.compile(rb"^ */\*.*?\*/\n?|^ +", re.MULTILINE | re.DOTALL)


class VersionedStorage(FileSystemStorage):
    """Gives `static()` its addresses. It needs no collected files."""

    def __init__(self) -> None:
        super().__init__(location=_collected(), base_url=_versioned_url())


def _versioned_url() -> str:
    return f"{settings.STATIC_URL}{_digest()}/"


def with_static_files(application: Application) -> Application:
    """Answer requests for static files, and pass on the rest."""
    prefix = _versioned_url()
    files = ServeStaticASGI(
        application,
        max_age=0,
        allow_all_origins=False,
        immutable_file_test=lambda _path, url: url.startswith(prefix),
    )
    folder = _collect()
    files.add_files(folder, prefix)
    files.add_files(folder, settings.STATIC_URL)  # a lasting address, checked on every use
    return cast("Application", files)


def _collect() -> Path:
    """The folder of this version's files and their compressed twins, made if it is missing."""
    folder = _collected()
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".draft-") as scratch:
        draft = Path(scratch) / "files"
        _copy_and_compress(draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # if it is, another process got there first
                raise
    _drop_old_versions(folder)
    return folder


def _copy_and_compress(folder: Path) -> None:
    compressor = Compressor(use_brotli=False, use_zstd=False, quiet=True)
    for name, source in _sources().items():
        copy = folder / name
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(_as_sent(source))
        if compressor.should_compress(name):
            compressor.compress(str(copy))


def _as_sent(source: Path) -> bytes:
    """Our scripts and styles lose comments and spare spaces. rCSSmin would break nested styles.

    A stylesheet takes in those that it imports, which a browser would fetch six at a time.
    """
    content = source.read_bytes()
    if source.suffix == ".css":
        content = _STYLE_PADDING.sub(b"", content)
        return _STYLE_IMPORT.sub(lambda line: _as_sent(source.with_name(line[1].decode())), content)
    return bytes(jsmin(content)) if source.suffixes == [".js"] else content


def _drop_old_versions(current: Path) -> None:
    # The one before stays, for a process that is still serving it during an upgrade.
    with contextlib.suppress(OSError):
        others = set(current.parent.glob("[!.]*")) - {current}
        for old in sorted(others, key=lambda path: path.stat().st_mtime)[:-1]:
            shutil.rmtree(old)


def _collected() -> Path:
    return Path(settings.PHUDGE_DATA) / "static-cache" / _digest()


@cache
def _sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~", "*.map"]):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return dict(sorted(found.items()))


@cache
def _digest() -> str:
    digest = hashlib.sha256()
    for name, source in _sources().items():
        digest.update(name.encode() + hashlib.sha256(source.read_bytes()).digest())
    return digest.hexdigest()[:12]
