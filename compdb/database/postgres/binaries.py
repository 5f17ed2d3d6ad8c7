"""Finds PostgreSQL's programs on the machine, or else fetches them."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from compdb.database.postgres.account import can_reach, is_root
from compdb.errors import ServerError
from compdb.runtime.downloads import cache_folder, fetch

_OLDEST = 15
_FETCHED = 17
_SYSTEM_CACHE = Path("/var/cache/compdb")
_USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/libexec/postgresql*",
    "usr/local/pgsql/bin",
    "usr/local/opt/postgresql*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "opt/local/lib/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
    "Library/PostgreSQL/*/bin",
)


@dataclass(frozen=True)
class Binaries:
    """An installation of PostgreSQL's programs."""

    folder: Path
    major: int


def find_binaries(major: int | None = None) -> Binaries:
    """The programs of one major version, or with None the newest installed."""
    wanted = f"PostgreSQL {major}" if major else f"PostgreSQL {_OLDEST} or later"
    chosen = os.environ.get("COMPDB_POSTGRES")
    if chosen and chosen != "conda-forge":
        found = _examine(Path(chosen).expanduser().absolute())
        if found and major in (None, found.major):
            return found
        raise ServerError(
            f"COMPDB_POSTGRES names {chosen}, but the private server needs a folder with initdb, "
            f"pg_ctl and postgres of {wanted}{', open to all users' if is_root() else ''}. "
            "Correct it or unset it."
        )
    installed = [] if chosen else filter(None, map(_examine, dict.fromkeys(_installed_folders())))
    suitable = [found for found in installed if major in (None, found.major)]
    if suitable:
        return max(suitable, key=lambda found: found.major)
    folder = _fetch(major or _FETCHED)
    found = _examine(folder)
    if not found:
        raise ServerError(
            f"The PostgreSQL fetched into {folder} does not run here. Install {wanted}, or name a "
            "server with --db."
        )
    return found


def _installed_folders() -> Iterator[Path]:
    for folder in os.get_exec_path():
        if Path(folder).is_absolute() and (program := shutil.which("initdb", path=folder)):
            yield Path(program).resolve().parent
    if sys.platform == "win32":
        yield from Path(os.environ.get("PROGRAMFILES", "C:/Program Files")).glob("PostgreSQL/*/bin")
    else:
        for pattern in _USUAL_PLACES:
            yield from Path("/").glob(pattern)


def _examine(folder: Path) -> Binaries | None:
    for name in ("initdb", "pg_ctl", "postgres"):
        program = shutil.which(name, path=folder)
        if not program or not can_reach(Path(program)):
            return None
    try:
        answer = subprocess.run([folder / "postgres", "--version"], capture_output=True).stdout
    except OSError:
        return None
    version = re.search(rb"\(PostgreSQL\) (\d+)", answer)
    return Binaries(folder, int(version[1])) if version and int(version[1]) >= _OLDEST else None


def _fetch(major: int) -> Path:
    # Programs find their libraries by their real path, so the server's account must reach that.
    cache = cache_folder() if can_reach(cache_folder()) else _SYSTEM_CACHE
    previous = os.umask(0o022)
    try:
        prefix = fetch(f"postgresql {major}.*", cache / f"postgresql-{major}", dependencies=True)
    finally:
        os.umask(previous)
    return prefix / "Library" / "bin" if sys.platform == "win32" else prefix / "bin"
