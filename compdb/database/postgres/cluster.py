"""Starts and stops the private cluster."""

import os
import random
import signal
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil
from filelock import FileLock

from compdb.database.postgres import processes
from compdb.database.postgres.account import entrance, run, server_account
from compdb.database.postgres.binaries import Binaries, find_binaries
from compdb.database.postgres.home import HOST, Home
from compdb.database.postgres.initialise import complaint, initialise
from compdb.database.postgres.surroundings import private_parameters, variables_to_hide
from compdb.errors import ServerError
from compdb.notices import log
from compdb.runtime.environment import variables_hidden

# Below the ports that systems hand to outgoing connections, so that the address stays free.
_PORTS = range(15432, 25432)
_PATIENCE_SECONDS = 600  # recovery after a crash may replay gigabytes
_PORT_ATTEMPTS = 3


def ensure_running(home: Home, *, create: bool) -> bool:
    """Have the server accept connections. False if there is no cluster and none is to be made."""
    with _file_errors(home):
        if not home.has_cluster() and not create:
            return False
        home.private_folder(home.folder.name)
        with FileLock(home.folder / "start.lock"):
            if not home.has_cluster():
                initialise(home)
            if not _await_ready(home):
                _start(home)
    return True


def stop(home: Home) -> bool:
    """Undo open transactions, write everything out and exit. False if no server was running."""
    with _file_errors(home):
        if not home.has_cluster():
            return False
        with FileLock(home.folder / "start.lock"):
            processes.clear_remains(home)
            postmaster = processes.find_postmaster(home)
            if not postmaster:
                return False
            if sys.platform == "win32":
                _pg_ctl(home, _binaries(home), ["stop", "--mode=fast"], [])
            else:
                with suppress(psutil.NoSuchProcess):
                    postmaster.process.send_signal(signal.SIGINT)
            processes.wait_for_exit(postmaster.process, _PATIENCE_SECONDS)
    return True


@contextmanager
def _file_errors(home: Home) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ServerError(
            f"Could not run the private server: {error.filename or home.path}: "
            f"{error.strerror or error}. Set COMPDB_HOME and COMPDB_CACHE to folders that you can "
            "write to, or name a server with --db."
        ) from error


def _await_ready(home: Home) -> bool:
    """Wait for a server that is starting or stopping; say whether one is ready afterwards."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while postmaster := processes.find_postmaster(home):
        if postmaster.ready and _answers(int(postmaster.port)):
            if postmaster.port != home.read("port"):
                home.write("port", postmaster.port)
            return True
        if time.monotonic() > deadline:
            raise ServerError(f"The private server is not getting ready. See {home.log_file}.")
        time.sleep(processes.POLL_SECONDS)
    return False


def _answers(port: int) -> bool:
    """Try to connect: the pid file also says "ready" while the server recovers from a crash."""
    from psycopg import pq
    from psycopg.conninfo import make_conninfo

    target = make_conninfo(**private_parameters() | {"port": str(port), "connect_timeout": "2"})
    with variables_hidden(variables_to_hide(private=True)):
        return pq.PGconn.ping(target.encode()) in (pq.Ping.OK, pq.Ping.NO_ATTEMPT)


def _start(home: Home) -> None:
    binaries = _binaries(home)
    processes.clear_remains(home)
    if _await_ready(home):  # started by a command that was killed before the pid file appeared
        return
    account = server_account()
    if account and home.data.stat().st_uid != account.user:
        account.take(home.data)
    with suppress(FileNotFoundError):
        home.log_file.replace(home.log_file.with_suffix(".previous.log"))
    usual_port = home.port()
    with processes.sole_use(home) as descriptors:
        # PostgreSQL would mistake a zombie, or a process that reuses the pid, for a running server.
        (home.data / "postmaster.pid").unlink(missing_ok=True)
        for _ in range(_PORT_ATTEMPTS):
            port = usual_port if usual_port and _is_free(usual_port) else _free_port()
            home.write("port", str(port))
            options = f"-p {port} -c cluster_name={home.cluster_name()}"
            if _pg_ctl(home, binaries, ["start", "-o", options], descriptors):
                if usual_port not in (None, port):
                    log.warning(
                        "Another program has taken port %d, so the private server has moved to "
                        "port %d. Give SQL clients the new address from `compdb db url`.",
                        usual_port,
                        port,
                    )
                return
            if _is_free(port):  # else another program was quicker, and another port will do
                break
    raise ServerError(
        f"The private server did not start: {complaint(home.log_file.read_bytes())}. "
        f"Its log is {home.log_file}."
    )


def _binaries(home: Home) -> Binaries:
    return find_binaries(int((home.data / "PG_VERSION").read_text(encoding="ascii")))


def _pg_ctl(home: Home, binaries: Binaries, arguments: list[str], descriptors: list[int]) -> bool:
    account = server_account()
    with (
        open(home.log_file, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as output,
        entrance(home.data, account) as (data, folder_descriptors),
    ):
        return run(
            [binaries.folder / "pg_ctl", *arguments, "--silent", f"--timeout={_PATIENCE_SECONDS}"],
            data=data,
            output=output,
            account=account,
            descriptors=descriptors + folder_descriptors,
        )


def _free_port() -> int:
    # A new generator, since a caller may have given the global one a fixed seed.
    for port in random.SystemRandom().sample(_PORTS, 200):
        if _is_free(port):
            return port
    raise ServerError(f"The private server cannot listen on {HOST}. Name a server with --db.")


def _is_free(port: int) -> bool:
    try:
        socket.create_server((HOST, port)).close()
    except OSError:
        return False
    return True
