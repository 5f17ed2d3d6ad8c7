"""Work that outlasts its request: reading dropped files."""

import json
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout
from pydantic_core import to_json

from compdb.accounts.access import Right
from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.errors import CompdbError, ConflictError, ServerError
from compdb.notices import Rewording, log
from compdb.web.corpora import ServedCorpus
from compdb.web.routing import Call, Routes

Kind = Literal["ingest", "check", "corrections"]

Work = Callable[[Corpus], Any]

ORDER = "order.json"
_LOCK = "running.lock"
_START_SECONDS = 10
_MOST_STARTS = 5

routes = Routes()


class Task:
    """An actor's latest task of one kind. Its state is in a file, for any process to read.

    The state has the task's `drop`, and its `phase` and the `share` done while it runs. It ends
    with no phase, and a `result` or an `error`.
    """

    def __init__(self, served: ServedCorpus, actor: str, kind: Kind) -> None:
        self._served, self._actor = served, actor
        folder = served.workspace.folder(actor, kind)
        self.order = folder / ORDER  # while it exists, another process can take the task up
        self._states = folder / "states.jsonl"  # appended to, so that a reader needs no lock
        self._running = FileLock(folder / _LOCK, thread_local=False)
        self._drop = ""

    def state(self) -> Record | None:
        if not self._states.exists():
            return None
        try:
            with self._running.acquire(blocking=False):
                state, is_waiting = self._last_state(), self.order.exists()
        except Timeout:
            return self._last_state()
        if state and state["phase"] and not is_waiting:
            return state | {"phase": None, "error": "compdb was stopped. Drop the files again."}
        return state

    def start(self, drop: str, work: Work, reword: Rewording) -> Record:
        """Run the work in a thread."""
        state = self._begin(drop)
        threading.Thread(target=self._run, args=[work, reword], name="task", daemon=True).start()
        return state

    def submit(self, drop: str, order: bytes) -> Record:
        """Leave an order, for a process that will `take_up` the task."""
        state = self._begin(drop)
        try:
            self.order.write_bytes(order)
        finally:
            self._running.release()
        return state

    def take_up(self, order: bytes, drop: str, work: Work, reword: Rewording) -> None:
        """Run the work of an order, unless another process does, or has done so."""
        try:
            self._running.acquire(timeout=1)
        except Timeout:
            return
        if not self.order.exists() or self.order.read_bytes() != order:
            return self._running.release()
        self._drop = drop
        self.enter("Starting")
        starts = self._states.read_bytes().count(b'"phase":"Starting"') - 1
        self._run(work if starts <= _MOST_STARTS else _give_up, reword)

    def _begin(self, drop: str) -> Record:
        with suppress(Timeout):
            self._running.acquire(timeout=1)
            if not self.order.exists():
                self._drop = drop
                self._states.write_bytes(b"")
                self._states.parent.touch()  # old folders are cleared away
                return self.enter("Starting")
            self._running.release()
        raise ConflictError("The last files are still being read. Try again when that has ended.")

    def enter(self, phase: str | None, share: float | None = None, **end: Any) -> Record:
        state = {"drop": self._drop, "phase": phase, "share": share, **end}
        with self._states.open("ab") as file:
            file.write(to_json(state) + b"\n")
        return state

    def _last_state(self) -> Record | None:
        *complete, _ = self._states.read_bytes().split(b"\n")
        return json.loads(complete[-1]) if complete else None

    def _run(self, work: Work, reword: Rewording) -> None:
        try:
            with self._served.open() as corpus, corpus.acting_as(self._actor):
                end = {"result": work(corpus)}
        except CompdbError as error:
            if isinstance(error, ServerError) and self.order.exists():  # the database may come back
                self.enter("Waiting for the database")
                return self._running.release()
            end = {"error": reword(str(error))}
        except Exception:
            log.exception("A task of the review page failed.")
            end = {"error": "compdb failed; its terminal or log says why."}
        try:
            self.enter(None, None, **end)
            self.order.unlink(missing_ok=True)
        except FileNotFoundError:  # the server has stopped, and cleared its folders
            pass
        finally:
            self._running.release()


def is_abandoned(order: Path) -> bool:
    """Whether no process works on an order, nor is about to."""
    with suppress(Timeout, OSError), FileLock(order.with_name(_LOCK), blocking=False):
        if time.time() - order.stat().st_mtime > _START_SECONDS:
            order.touch()
            return True
    return False


def _give_up(_: Corpus) -> None:
    raise CompdbError("The work was cut off several times. Drop the files again, or fewer of them.")


@routes.post(Right.READ)
def task(call: Call, kind: Kind) -> Record | None:
    """The state of your latest task of this kind."""
    return Task(call.served, call.actor, kind).state()
