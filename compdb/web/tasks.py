"""Work that outlasts its request: reading dropped files."""

import json
import threading
from collections.abc import Callable
from typing import Any, Literal

from filelock import FileLock, Timeout
from pydantic_core import to_json

from compdb.accounts.access import Right
from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.errors import CompdbError, ConflictError
from compdb.notices import Rewording, log
from compdb.web.routing import Call, Routes

Kind = Literal["ingest", "check", "corrections"]

routes = Routes()


class Task:
    """An actor's latest task of one kind. Its state is in a file, for any process to read.

    The state has the task's `drop`, and its `phase` and the `share` done while it runs. It ends
    with no phase, and a `result` or an `error`.
    """

    def __init__(self, call: Call, kind: Kind) -> None:
        self._served, self._actor, self._kind = call.served, call.actor, kind
        folder = call.served.workspace.folder(call.actor, kind)
        self._states = folder / "states.jsonl"  # appended to, so that a reader needs no lock
        self._running = FileLock(folder / "running.lock", thread_local=False)
        self._drop = ""

    def state(self) -> Record | None:
        if not self._states.exists():
            return None
        try:
            with self._running.acquire(blocking=False):
                state = self._last_state()
        except Timeout:
            return self._last_state()
        if state and state["phase"]:
            return state | {"phase": None, "error": "compdb was stopped. Drop the files again."}
        return state

    def start(self, drop: str, work: Callable[[Corpus], Any], reword: Rewording) -> Record:
        try:
            self._running.acquire(timeout=1)
        except Timeout:
            raise ConflictError(
                "The last files are still being read. Try again when it has ended."
            ) from None
        self._drop = drop
        self._states.write_bytes(b"")
        self._states.parent.touch()  # old folders are cleared away
        state = self.enter("Starting")
        threading.Thread(target=self._run, args=[work, reword], name="task", daemon=True).start()
        return state

    def enter(self, phase: str | None, share: float | None = None, **end: Any) -> Record:
        state = {"drop": self._drop, "phase": phase, "share": share, **end}
        with self._states.open("ab") as file:
            file.write(to_json(state) + b"\n")
        return state

    def _last_state(self) -> Record | None:
        *complete, _ = self._states.read_bytes().split(b"\n")
        return json.loads(complete[-1]) if complete else None

    def _run(self, work: Callable[[Corpus], Any], reword: Rewording) -> None:
        try:
            with self._served.open() as corpus, corpus.acting_as(self._actor):
                end = {"result": work(corpus)}
        except CompdbError as error:
            end = {"error": reword(str(error))}
        except Exception:
            log.exception("A task of the review page failed.")
            end = {"error": "compdb failed; its terminal says why."}
        try:
            self.enter(None, None, **end)
        except FileNotFoundError:  # the server has stopped, and cleared its folders
            pass
        finally:
            self._running.release()


@routes.post(Right.READ)
def task(call: Call, kind: Kind) -> Record | None:
    """The state of your latest task of this kind."""
    return Task(call, kind).state()
