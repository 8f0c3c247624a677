"""The folder that holds everything a server keeps. Nothing is made until it is needed."""

import contextlib
import os
import secrets
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from phudge_site.database.disk import flush_to_disk
from phudge_site.errors import SetupError


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def database(self) -> Path:
        return self.path / "phudge.sqlite3"

    @property
    def key_file(self) -> Path:
        return self.path / "secret-key"

    def aside(self, occasion: str, suffix: str) -> Path:
        """A name for a copy that is made before something risky."""
        folder = self.path / "backups"
        with self._explaining_failure():
            folder.mkdir(mode=0o700, exist_ok=True)
        return folder / f"{occasion}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{suffix}"

    def create(self) -> None:
        with self._explaining_failure():
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    def secret_key(self) -> str:
        """The key that every seat's link is derived from, made on the first call."""
        file = self.key_file
        with self._explaining_failure():
            if not file.exists():
                with self._draft(secrets.token_urlsafe(48)) as draft:
                    _publish_unless_present(draft, file)
            key = file.read_text(encoding="utf-8").strip()
        if not key:
            raise SetupError(
                f"{file} is empty: restore it from a backup, or delete it to void every link."
            )
        return key

    def replace_secret_key(self, key: str) -> None:
        with self._explaining_failure(), self._draft(key) as draft:
            draft.replace(self.key_file)

    def last_url(self) -> str:
        try:
            return (self.path / "last-url").read_text(encoding="utf-8").strip()
        except OSError:
            return ""

    def remember_url(self, url: str) -> None:
        with self._explaining_failure(), self._draft(url) as draft:
            draft.replace(self.path / "last-url")

    def check_writable(self) -> None:
        with self._explaining_failure(), self._draft(""):
            pass

    @contextlib.contextmanager
    def _draft(self, line: str) -> Iterator[Path]:
        """A whole file, on disk and private to this user, ready to be given its real name."""
        self.create()
        descriptor, name = tempfile.mkstemp(dir=self.path, prefix=".draft-")
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                file.write(line + "\n")
                flush_to_disk(file)
            yield Path(name)
        finally:
            Path(name).unlink(missing_ok=True)

    @contextlib.contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SetupError(
                f"Cannot use the data folder {self.path} ({error.strerror}): "
                "set PHUDGE_DATA to a folder that you can write to."
            ) from error


def _publish_unless_present(draft: Path, file: Path) -> None:
    # A hard link never overwrites, so processes that start together agree on one key.
    try:
        file.hardlink_to(draft)
    except OSError:
        if not file.exists():  # a file system without hard links, such as a memory stick's
            draft.replace(file)
