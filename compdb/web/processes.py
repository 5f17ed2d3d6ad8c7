"""Runs a team server's ingests and rescores in processes of their own, at a low priority."""

import os
import subprocess
import sys


def run_process(url: str | None, *arguments: str) -> int:
    """Gives its exit status. It goes on if the server is stopped."""
    # The URL may hold a password, and other users can read a command line.
    environment = os.environ | ({"COMPDB_URL": url} if url else {})
    command = [sys.executable, "-P", "-m", __name__, *arguments]
    return subprocess.call(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        env=environment,
        start_new_session=True,
    )


def _main(job: str, argument: str) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    from compdb.notices import log
    from compdb.web.log import log_without_users_text

    log_without_users_text()
    try:
        if job == "rescore":
            from compdb.corpus import Corpus

            Corpus(name=argument).rescore()
        else:
            from compdb.web.ingesting import run_order

            run_order(argument)
    except Exception:
        log.exception("It failed.")
        sys.exit(1)


if __name__ == "__main__":
    _main(*sys.argv[1:])
