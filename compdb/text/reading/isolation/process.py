"""Reading in a child process, which may hang, crash or swell at no cost to other files."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from compdb.errors import ReadError
from compdb.text.reading import limits
from compdb.text.reading.extraction import LeftOut
from compdb.text.reading.formats import Format
from compdb.text.reading.isolation.pipes import receive, send

_WATCH_SECONDS = 0.2
_CURE = "Save it again or in another format, or split it into smaller files"


class ReadingProcess:
    """Reads one file at a time. It is replaced, not restarted, once it has ended."""

    def __init__(self) -> None:
        self._cause_of_death = "its reader crashed"
        self._process = subprocess.Popen(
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

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def extract(
        self,
        path: Path,
        file_format: Format,
        language: str,
        emit: Callable[[bytes], None],
    ) -> LeftOut:
        """As `extraction.extract`, within the limits on time and memory."""
        requests, answers = self._process.stdin, self._process.stdout
        assert requests is not None and answers is not None
        finished = threading.Event()
        watcher = threading.Thread(target=self._watch, args=(finished,), daemon=True)
        watcher.start()
        try:
            send(requests, str(path.absolute()), tuple(file_format), language, limits.MAX_SECONDS)
            kind, content = receive(answers)
            while kind == "blocks":
                emit(content)
                kind, content = receive(answers)
        except (EOFError, OSError, ValueError) as error:
            self.close()
            if isinstance(error, OSError) and not isinstance(error, BrokenPipeError):
                raise ReadError(
                    f"reading it failed ({error}). Check the temporary folder"
                ) from None
            raise ReadError(f"{self._cause_of_death}. {_CURE}") from None
        finally:
            finished.set()
            watcher.join()
        if kind == "error":
            raise ReadError(content)
        return LeftOut(*content)

    def _watch(self, finished: threading.Event) -> None:
        deadline = time.monotonic() + limits.MAX_SECONDS
        while not finished.wait(_WATCH_SECONDS):
            if time.monotonic() > deadline:
                excess = f"{limits.MAX_SECONDS:g} seconds"
            elif self._memory() > limits.MAX_MEMORY_BYTES:
                excess = f"{limits.MAX_MEMORY_BYTES // limits.MEGABYTE:,} MB of memory"
            else:
                continue
            self._cause_of_death = f"reading it took more than the limit of {excess}"
            self.kill()
            return

    def _memory(self) -> int:
        import psutil

        try:
            process = psutil.Process(self._process.pid)
            # On Windows a virtual environment's python.exe only launches the real one.
            family = [process, *process.children()] if os.name == "nt" else [process]
            return sum(member.memory_info().rss for member in family)
        except psutil.Error:
            return 0

    def kill(self) -> None:
        """End the process; safe while another thread waits for its answer."""
        self._process.kill()

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
