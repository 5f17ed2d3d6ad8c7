"""The backups that the private server makes by itself, before an upgrade, a restore or a drop."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from compdb.database.postgres import Address
from compdb.database.postgres.connections import Connection

KEPT_DAYS = 30
_FOLDER = "backups"


def save_copy(connection: Connection, address: Address, revision: str, occasion: str) -> Path:
    """Write an automatic backup. It expires if `occasion` starts with "before"."""
    from compdb.database.backup_format import write_archive

    assert address.home
    folder = address.home.private_folder(_FOLDER)
    stem = f"{address.slug}-{occasion}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (folder / f"{stem}{f'-{number}' if number else ''}.zip" for number in count())
    path = next(name for name in names if not name.exists())
    write_archive(connection, path, revision)
    return path


@contextmanager
def unless_it_fails(copy: Path | None) -> Iterator[None]:
    """Delete the copy if the block fails: nothing changed, and retries would pile copies up."""
    try:
        yield
    except Exception:
        if copy:
            copy.unlink(missing_ok=True)
        raise


def copies_of(address: Address) -> list[Path]:
    occasions = ("schema", "before")
    return [path for word in occasions for path in _matching(address, f"{address.slug}-{word}-*")]


def forget_expired(address: Address) -> None:
    """Delete expired copies of all corpora, since a dropped one may never be named again."""
    for path in _matching(address, "*-before-*"):
        with suppress(FileNotFoundError):  # another command was quicker
            if path.stat().st_mtime < time.time() - KEPT_DAYS * 24 * 3600:
                path.unlink()


def _matching(address: Address, start: str) -> list[Path]:
    """The date in the pattern spares backups that a user has put into the folder."""
    pattern = f"{start}-{'[0-9]' * 8}-{'[0-9]' * 6}*.zip"
    return sorted((address.home.path / _FOLDER).glob(pattern)) if address.home else []
