"""The process of the `compdb` command, and of `python -m compdb`."""

import atexit
import os
import sys
from contextlib import suppress


def run() -> None:
    status = None

    @atexit.register  # first, so that it runs last
    def leave_at_once() -> None:
        """Taking the interpreter apart would add a tenth to the time of a short command."""
        if isinstance(status, int):
            with suppress(AttributeError, OSError, ValueError):  # the usual exit deals with these
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(status)

    from compdb.cli import main

    try:
        main()
    except SystemExit as leaving:
        status = leaving.code
        raise


if __name__ == "__main__":
    run()
