"""Makes the private cluster's data folder, wholly or not at all."""

import secrets
import shutil
import sys
import tempfile
from pathlib import Path

import psutil

from compdb.database.postgres.account import entrance, run, setup_account
from compdb.database.postgres.binaries import Binaries, find_binaries
from compdb.database.postgres.home import HOST, OWNER, Home
from compdb.errors import ServerError
from compdb.notices import log


def initialise(home: Home) -> None:
    """Call with the cluster's lock held."""
    account = setup_account()
    binaries = find_binaries()
    log.info("Setting up a private PostgreSQL %d server in %s.", binaries.major, home.path)
    for abandoned in home.folder.glob("draft-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    # A new name each time: the initdb of a command that was killed may still be writing.
    draft = home.private_folder(f"{home.folder.name}/draft-{secrets.token_hex(4)}")
    try:
        home.write("password", secrets.token_hex(24))
        shutil.copy(home.folder / "password", draft)
        if account:
            account.take(draft)
        with entrance(draft, account) as (inside, descriptors), tempfile.TemporaryFile() as output:
            command: list[str | Path] = [
                binaries.folder / "initdb",
                f"--username={OWNER}",
                f"--pwfile={inside / 'password'}",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--data-checksums",
            ]
            if not any(
                run(
                    [*command, *letter_case],
                    data=inside / "data",
                    output=output,
                    account=account,
                    descriptors=descriptors,
                )
                for letter_case in _letter_case_options(binaries)
            ):
                output.seek(0)
                raise ServerError(
                    f"Could not set up the private server in {home.path}: "
                    f"{complaint(output.read())}. Set COMPDB_HOME to a folder on a local disk "
                    "with free space, or name a server with --db."
                )
        _configure(draft / "data")
        (draft / "data").rename(home.data)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def complaint(output: bytes) -> str:
    """The line of a PostgreSQL program's output that says what went wrong."""
    lines = output.decode(errors="replace").strip().splitlines() or ["it gave no reason"]
    for mark in ("PANIC:", "FATAL:", "error:"):
        for line in reversed(lines):
            if mark in line:
                return line.partition(mark)[2].strip().rstrip(".")
    return lines[-1].rstrip(".")


def _letter_case_options(binaries: Binaries) -> list[list[str]]:
    """Ways, best first, to have ILIKE and lower() know all of Unicode while text sorts by code."""
    if binaries.major >= 17:
        return [["--locale-provider=builtin", "--builtin-locale=C.UTF-8"]]
    return [["--lc-ctype=C.UTF-8"], ["--lc-ctype=en_US.UTF-8"], []]


def _configure(data: Path) -> None:
    megabytes = psutil.virtual_memory().total // 2**20
    settings = {
        "listen_addresses": HOST,
        "unix_socket_directories": "",  # a socket's path may be about 100 bytes at most
        "fsync": "on",
        # The default begins with the login's name, which would put users' tables among our views.
        "search_path": "public, compdb",
        # Keys are hashes, so every merge touches pages all over the tables: keep those in
        # memory, and checkpoint seldom, since a page is logged whole after each checkpoint.
        "shared_buffers": f"{max(128, min(1024, megabytes // 8))}MB",
        "effective_cache_size": f"{megabytes // 2}MB",
        "max_wal_size": "4GB",
        "checkpoint_timeout": "15min",
        "wal_buffers": "32MB",
        "work_mem": "32MB",
        "temp_buffers": "64MB",
        "maintenance_work_mem": "128MB",
        "random_page_cost": "1.1",
        "jit": "off",
        "autovacuum": "on",
        "log_checkpoints": "off",
    }
    if sys.platform == "linux":
        # /dev/shm is tiny in a container, and systemd clears a user's part of it at logout.
        settings["dynamic_shared_memory_type"] = "mmap"
    with (data / "postgresql.conf").open("a", encoding="utf-8") as file:
        file.write("\n# Chosen by compdb. ALTER SYSTEM overrides them.\n")
        file.writelines(f"{name} = '{value}'\n" for name, value in settings.items())
    (data / "pg_hba.conf").write_text(f"host all all {HOST}/32 scram-sha-256\n", encoding="utf-8")
