"""Reads in a child process, which may hang, crash or eat memory at no cost to other files."""

import faulthandler
import os
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from compdb.errors import ReadError
from compdb.runtime.workers.process import ChildDiedError, ChildProcess, send
from compdb.text.reading import limits
from compdb.text.reading.extraction import LeftOut, extract
from compdb.text.reading.formats import Format

_WATCH_SECONDS = 0.2
_CURE = "Save it again or in another format, or split it into smaller files"


class ReadingProcess(ChildProcess):
    """A child that reads one file at a time, within the limits on time and memory."""

    def __init__(self) -> None:
        super().__init__(_silence)

    def extract(
        self, path: Path, file_format: Format, language: str, emit: Callable[[bytes], None]
    ) -> LeftOut:
        """As `extraction.extract`."""
        finished, self._cause_of_death = threading.Event(), "its reader crashed"
        watcher = threading.Thread(target=self._watch, args=(finished,), daemon=True)
        watcher.start()
        try:
            task = partial(_extract, path.absolute(), file_format, language, limits.MAX_SECONDS)
            return self.call(task, emit)
        except ChildDiedError:
            raise ReadError(f"{self._cause_of_death}. {_CURE}") from None
        except OSError as error:
            raise ReadError(f"reading it failed ({error}). Check the temporary folder") from None
        finally:
            finished.set()
            watcher.join()

    def _watch(self, finished: threading.Event) -> None:
        deadline = time.monotonic() + limits.MAX_SECONDS
        while not finished.wait(_WATCH_SECONDS):
            if self.popen is None:
                continue
            if time.monotonic() > deadline:
                excess = f"{limits.MAX_SECONDS:g} seconds"
            elif _memory_of(self.popen.pid) > limits.MAX_MEMORY_BYTES:
                excess = f"{limits.MAX_MEMORY_BYTES // limits.MEGABYTE:,} MB of memory"
            else:
                continue
            self._cause_of_death = f"reading it took more than the limit of {excess}"
            self.popen.kill()


def _silence() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)


def _extract(path: Path, file_format: Format, language: str, seconds: float) -> LeftOut:
    # Ends an orphan that is stuck in C code, where it cannot notice its parent's death.
    faulthandler.dump_traceback_later(seconds + 5, exit=True)
    try:
        return extract(path, file_format, language, send)
    except ReadError:
        raise
    except BaseException:  # counts as a crash, so that it costs only this file
        os._exit(1)
    finally:
        faulthandler.cancel_dump_traceback_later()


def _memory_of(pid: int) -> int:
    import psutil

    try:
        process = psutil.Process(pid)
        # On Windows a virtual environment's python.exe only launches the real one.
        family = [process, *process.children()] if os.name == "nt" else [process]
        return sum(member.memory_info().rss for member in family)
    except psutil.Error:
        return 0
