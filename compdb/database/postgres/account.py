"""Runs PostgreSQL's programs, which refuse to run as root, under an unprivileged account.

Root's cluster belongs to a numeric id that no user or group has, so no daemon shares it. The
programs get their folder as an open descriptor and reach it through /proc. It can therefore stay
in COMPDB_HOME below folders that only root may enter, and no permission has to be loosened.
"""

import os
import stat
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from compdb.errors import ServerError

# Left unassigned by systemd, and within the 16 bits that a rootless container maps.
_SPARE_IDS = range(60600, 61184)
_NOBODY = 65534
_INHERITED_VARIABLES = ("PATH", "TZ", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


@dataclass(frozen=True)
class Account:
    """The user and group ids under which PostgreSQL's programs run."""

    user: int
    group: int

    def take(self, folder: Path) -> None:
        """Become the owner of a folder that compdb made, and of all in it."""
        for path in [*folder.rglob("*"), folder]:
            os.chown(path, self.user, self.group, follow_symlinks=False)


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


def server_account() -> Account | None:
    """The account that runs the server for root. None for other users, who run it themselves."""
    if not is_root():
        return None
    import grp
    import pwd

    if sys.platform != "linux" or not Path("/proc/self/fd").is_dir():
        raise ServerError(
            "The private server can be run by root only on Linux. Run compdb as an ordinary "
            "user, or name a server with --db."
        )
    taken = {user.pw_uid for user in pwd.getpwall()} | {group.gr_gid for group in grp.getgrall()}
    spare = next(number for number in _SPARE_IDS if number not in taken)
    return Account(spare, spare)


def setup_account() -> Account | None:
    """The account for initdb, which insists on a user with a name.

    It runs in the server's group, so the user's other processes cannot read it through /proc.
    """
    account = server_account()
    return Account(_NOBODY, account.group) if account else None


def can_reach(path: Path) -> bool:
    """Whether the server's account may enter or run `path`, as far as it exists."""
    if not is_root():
        return True
    real = path.resolve()
    return all(
        part.stat().st_mode & stat.S_IXOTH for part in (real, *real.parents) if part.exists()
    )


@contextmanager
def entrance(folder: Path, account: Account | None) -> Iterator[tuple[Path, list[int]]]:
    """The path by which a program of `account` gets into `folder`, and the descriptors it needs."""
    if account is None:
        yield folder, []
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield Path(f"/proc/self/fd/{descriptor}"), [descriptor]
    finally:
        os.close(descriptor)


def run(
    command: Sequence[str | Path],
    *,
    data: Path,
    output: IO[bytes],
    account: Account | None,
    descriptors: Sequence[int],
) -> bool:
    """Run a program apart from the terminal, the caller's pipes and the shell's settings."""
    options: dict[str, Any]
    if sys.platform == "win32":
        environment = {key: value for key, value in os.environ.items() if not key.startswith("PG")}
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        options = {"creationflags": flags}
    else:
        environment = {key: os.environ[key] for key in _INHERITED_VARIABLES if key in os.environ}
        options = {"start_new_session": True, "pass_fds": descriptors, "cwd": "/"}
    if account:
        options |= {"user": account.user, "group": account.group, "extra_groups": []}
    finished = subprocess.run(
        command,
        # Given as an argument, the path would go through a shell.
        env=environment | {"PGDATA": str(data), "LC_ALL": "C"},
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.STDOUT,
        **options,
    )
    return finished.returncode == 0
