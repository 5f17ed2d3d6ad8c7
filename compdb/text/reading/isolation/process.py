"""Reads in a child process, which may hang, crash or eat memory at no cost to other files.

It cannot be one of `compdb.runtime.workers`: Dask's workers read files too, and as daemons they may
not start a process pool.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path

from compdb.errors import ReadError
from compdb.text.reading import limits
from compdb.text.reading.extraction import LeftOut
from compdb.text.reading.formats import Format

_WATCH_SECONDS = 0.2
_CURE = "Save it again or in another format, or split it into smaller files"


class ReadingProcess:
    """Reads one file at a time, and starts a new child whenever the last one has died."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._lock, self._is_stopped = threading.Lock(), False
        self._cause_of_death = ""

    def extract(
        self, path: Path, file_format: Format, language: str, emit: Callable[[bytes], None]
    ) -> LeftOut:
        """As `extraction.extract`, within the limits on time and memory."""
        child, finished = self._running_child(), threading.Event()
        assert child.stdin and child.stdout
        self._cause_of_death = "its reader crashed"
        watcher = threading.Thread(target=self._watch, args=(child, finished), daemon=True)
        watcher.start()
        try:
            pickle.dump((path.absolute(), file_format, language, limits.MAX_SECONDS), child.stdin)
            child.stdin.flush()
            while isinstance(answer := pickle.load(child.stdout), bytes):
                emit(answer)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            self.close()
            raise ReadError(f"{self._cause_of_death}. {_CURE}") from None
        except OSError as error:
            self.close()
            raise ReadError(f"reading it failed ({error}). Check the temporary folder") from None
        finally:
            finished.set()
            watcher.join()
        if isinstance(answer, str):
            raise ReadError(answer)
        return answer

    def _running_child(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._is_stopped:
                raise CancelledError
            if self._child is None or self._child.poll() is not None:
                self.close()
                self._child = subprocess.Popen(
                    # -P: a file in the working folder must not be taken for a module.
                    [sys.executable, "-P", "-m", "compdb.text.reading.isolation.child"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
                    # Ctrl-C is for the parent alone.
                    start_new_session=True,
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                )
            return self._child

    def _watch(self, child: subprocess.Popen[bytes], finished: threading.Event) -> None:
        deadline = time.monotonic() + limits.MAX_SECONDS
        while not finished.wait(_WATCH_SECONDS):
            if time.monotonic() > deadline:
                excess = f"{limits.MAX_SECONDS:g} seconds"
            elif _memory_of(child.pid) > limits.MAX_MEMORY_BYTES:
                excess = f"{limits.MAX_MEMORY_BYTES // limits.MEGABYTE:,} MB of memory"
            else:
                continue
            self._cause_of_death = f"reading it took more than the limit of {excess}"
            child.kill()
            return

    def stop(self) -> None:
        """Kill the child, and start no other. Safe while another thread is in `extract`."""
        with self._lock:
            self._is_stopped = True
            if self._child:
                self._child.kill()

    def close(self) -> None:
        """End the child, and close its pipes."""
        if self._child:
            self._child.kill()
            self._child.wait()
            for pipe in filter(None, (self._child.stdin, self._child.stdout)):
                with suppress(OSError):
                    pipe.close()


def _memory_of(pid: int) -> int:
    import psutil

    try:
        process = psutil.Process(pid)
        # On Windows a virtual environment's python.exe only launches the real one.
        family = [process, *process.children()] if os.name == "nt" else [process]
        return sum(member.memory_info().rss for member in family)
    except psutil.Error:
        return 0
