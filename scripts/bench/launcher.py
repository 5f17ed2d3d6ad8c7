"""Runs a command, and prints its exit status, seconds and peak of memory to standard error.

A process inherits its parent's peak, so that parent has to be small.
"""

import os
import sys
import time

started = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
_, ending, usage = os.wait4(
    os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0
)
seconds = time.perf_counter() - started
print(os.waitstatus_to_exitcode(ending), seconds, usage.ru_maxrss, file=sys.stderr)
