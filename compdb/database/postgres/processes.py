"""Tells which processes are the private server's. A pid file alone proves nothing after a crash."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil

from compdb.database.postgres.home import Home
from compdb.errors import ServerError

POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Postmaster:
    """The server's main process, as its pid file describes it."""

    process: psutil.Process
    port: str
    ready: bool


def find_postmaster(home: Home) -> Postmaster | None:
    """The server's main process, if it is alive."""
    try:
        lines = (home.data / "postmaster.pid").read_text(errors="replace").splitlines()
        process = psutil.Process(int(lines[0]))
    except (FileNotFoundError, IndexError, ValueError, psutil.Error):
        return None
    if not _is_server(process, home):
        return None
    lines += [""] * 8  # the file grows line by line during start-up
    return Postmaster(process, port=lines[3].strip(), ready=lines[7].strip() == "ready")


def clear_remains(home: Home) -> None:
    """End the backends that outlived a killed postmaster, which would block a new one."""
    remains = [process for process in psutil.process_iter() if _is_server(process, home)]
    if find_postmaster(home):
        return
    for process in remains:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    for process in remains:
        wait_for_exit(process, seconds=30)


def wait_for_exit(process: psutil.Process, seconds: float) -> None:
    """Unlike psutil's wait, this counts a zombie as gone: containers often never reap them."""
    deadline = time.monotonic() + seconds
    with suppress(psutil.NoSuchProcess):
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                raise ServerError(
                    f"Process {process.pid} of the private server has not ended after "
                    f"{seconds:.0f} seconds. Try again when the disk is less busy."
                )
            time.sleep(POLL_SECONDS)


@contextmanager
def sole_use(home: Home) -> Iterator[list[int]]:
    """Descriptors for the server to inherit, which lock the data while any of its processes lives.

    This shows a server that no process list does, such as one in another container.
    """
    if sys.platform == "win32":
        yield []
        return
    import fcntl

    with (home.folder / "running.lock").open("ab") as file:
        for _ in range(100):  # a process loses its title a moment before it closes its files
            with suppress(BlockingIOError):
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            time.sleep(POLL_SECONDS)
        else:
            raise ServerError(
                f"The private server in {home.path} is running in another container or on another "
                "machine. Stop it there with `compdb db stop`, or share a server through --db."
            )
        yield [file.fileno()]


def _is_server(process: psutil.Process, home: Home) -> bool:
    try:
        if not process.name().startswith(("postgres", "postmaster")):
            return False
        if process.status() == psutil.STATUS_ZOMBIE:
            return False
        # A server that was started by hand has no mark, but works in the data folder.
        return home.cluster_name() in " ".join(process.cmdline()) or home.data.samefile(
            process.cwd()
        )
    except (psutil.Error, OSError):
        return False
