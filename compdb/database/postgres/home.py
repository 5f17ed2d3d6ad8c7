"""The files of the private cluster, in a folder that only its user can open."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from platformdirs import user_data_path

from compdb.errors import ServerError

HOST = "127.0.0.1"
OWNER = "compdb"


@dataclass(frozen=True)
class Home:
    """COMPDB_HOME. The folder itself may be the user's own, so its permissions stay as they are."""

    path: Path

    @property
    def folder(self) -> Path:
        return self.path / "postgres"

    @property
    def data(self) -> Path:
        return self.folder / "data"

    @property
    def log_file(self) -> Path:
        return self.folder / "server.log"

    def private_folder(self, name: str) -> Path:
        """A folder in it that only this user can open, made if need be."""
        folder = self.path / name
        if not folder.is_dir():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if sys.platform == "win32":
                _admit_user(folder)
        return folder

    def has_cluster(self) -> bool:
        """Whether a cluster was made here. Refuses one that is another user's."""
        try:
            if sys.platform != "win32" and self.folder.stat().st_uid != os.geteuid():
                raise ServerError(
                    f"The private server in {self.path} belongs to another user. Run compdb as "
                    "that user, or set COMPDB_HOME to a folder of your own."
                )
            return self.data.is_dir()
        except FileNotFoundError:
            return False

    def cluster_name(self) -> str:
        """A mark on the server and its processes, which a copy of the folder does not share."""
        identity = self.data.stat()
        return f"compdb-{identity.st_dev:x}-{identity.st_ino:x}-server"

    def port(self) -> int | None:
        """The port that the server last listened on."""
        try:
            return int(self.read("port") or "")
        except (OSError, ValueError):
            return None

    def password(self) -> str:
        password = self.read("password")
        if not password:
            raise ServerError(
                f"The private server's password file {self.folder / 'password'} is missing or "
                "empty. Put it back from a copy of that folder."
            )
        return password

    def read(self, name: str) -> str | None:
        try:
            return (self.folder / name).read_text(encoding="utf-8").strip()
        except FileNotFoundError:
            return None

    def write(self, name: str, text: str) -> None:
        with private_file(self.folder / name) as file:
            file.write(f"{text}\n".encode())


def _admit_user(folder: Path) -> None:
    """Made in an elevated shell, a 0700 folder admits the Administrators but not the user.

    PostgreSQL's programs give up that group, and so does the user's next ordinary shell.
    """
    import subprocess

    import psutil

    full_control = f"{psutil.Process().username()}:(OI)(CI)F"
    subprocess.run(["icacls", folder, "/grant", full_control], capture_output=True)


def default_home() -> Home:
    chosen = os.environ.get("COMPDB_HOME")
    return Home(Path(chosen).expanduser().absolute() if chosen else user_data_path("compdb", False))


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """Write a file with mode 0600, wholly or not at all."""
    descriptor, draft = tempfile.mkstemp(prefix=".compdb-", suffix=".part", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
