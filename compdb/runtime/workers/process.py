"""A child process that runs tasks, one at a time, which it gets pickled through a pipe.

The usual process pools would not do. They wait for ever if a child dies half way through its
answer, and Dask's workers, which need a child to read files in, may not start one.
"""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, TypeVar

Result = TypeVar("Result")

# Otherwise glibc gives each large array back to the system, which then has to clear new pages.
_KEEP_FREED_MEMORY = {
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(128 << 20),
}

_answers: IO[bytes]  # in the child


class ChildDiedError(Exception):
    """The child ended before it had answered."""


class ChildProcess:
    """Starts with its first task, and again after it has died. It ends when its parent does."""

    def __init__(self, setup: Callable[[], None] | None = None) -> None:
        self._setup = setup
        self.popen: subprocess.Popen[bytes] | None = None
        self._lock, self._is_stopped = threading.Lock(), False

    def call(
        self, task: Callable[[], Result], receive: Callable[[bytes], None] | None = None
    ) -> Result:
        """The task's result or exception. `receive` gets what it passes to `send` meanwhile."""
        request = pickle.dumps(task)
        if self._start() and self._setup:
            self.call(self._setup)
        assert self.popen and self.popen.stdin and self.popen.stdout
        try:
            pickle.dump(request, self.popen.stdin)
            self.popen.stdin.flush()
            while (answer := pickle.load(self.popen.stdout))[0] == "part" and receive:
                receive(answer[1])
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            self.close()
            raise ChildDiedError from None
        except BaseException:
            self.close()  # its answer would be taken for that of the next task
            raise
        if answer[0] == "error":
            raise answer[1]
        return answer[1]

    def _start(self) -> bool:
        with self._lock:
            if self._is_stopped:
                raise CancelledError
            if self.popen and self.popen.poll() is None:
                return False
            self.close()
            path = os.pathsep.join(filter(None, sys.path))
            own = {"PYTHONPATH": path, "OPENBLAS_NUM_THREADS": "1"}
            self.popen = subprocess.Popen(
                # -P: a file in the working folder must not be taken for a module.
                [sys.executable, "-P", "-c", f"import {__name__} as child; child.serve()"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=_KEEP_FREED_MEMORY | os.environ | own,
                # Ctrl-C is for the parent alone.
                process_group=0,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            return True

    def stop(self) -> None:
        """Kill the child, and start no other. Safe while another thread is in `call`."""
        with self._lock:
            self._is_stopped = True
            if self.popen:
                self.popen.kill()

    def close(self) -> None:
        """End the child, and close its pipes."""
        if self.popen:
            self.popen.kill()
            self.popen.wait()
            for pipe in filter(None, (self.popen.stdin, self.popen.stdout)):
                with suppress(OSError):
                    pipe.close()


def send(part: bytes) -> None:
    """For a task: pass a part of its output to the parent."""
    _answer("part", part)


def _answer(kind: str, value: object) -> None:
    try:
        pickle.dump((kind, value), _answers)
        _answers.flush()
    except BrokenPipeError:  # the parent has died
        os._exit(0)


def serve() -> None:
    """The child's main function."""
    global _answers
    # The pipes move off the standard streams, where a library might print or read.
    incoming, _answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    requests: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        """The pipe closes when the parent dies, and that ends this process even in mid-task."""
        try:
            while True:
                requests.put(pickle.load(incoming))
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            _answer("result", pickle.loads(requests.get())())
        except Exception as error:
            error.add_note(f"In a child process:\n{traceback.format_exc()}")
            _answer("error", error)
