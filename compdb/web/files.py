"""The routes of dropped files: their upload, ingest and check."""

import threading
from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field

from compdb.corpus import Corpus
from compdb.database.browsing import Record
from compdb.dictionary.spelling import tidy
from compdb.errors import NotFoundError, UsageError
from compdb.web import tasks
from compdb.web.routing import Call, Routes, Typed
from compdb.web.uploads import Side, Uploads

Size = Annotated[int, Field(ge=0)]

routes = Routes()


class Files:
    uploads: Uploads

    def __init__(self) -> None:
        self.tasks: dict[str, tasks.Task] = {}  # the latest of each kind
        self.checked_drop = ""  # its files are kept, to be checked again
        self.lock = threading.Lock()

    def close(self) -> None:
        self.uploads.close()


def files_of(call: Call) -> Files:
    files = call.served.shared(Files)
    vars(files).setdefault("uploads", Uploads(call.corpus.address))
    return files


def _start(call: Call, kind: str, work: Callable[[Corpus, tasks.Task], Record]) -> Record:
    files = files_of(call)
    with files.lock:
        if kind in files.tasks and files.tasks[kind].state["phase"]:
            raise UsageError(f"The last {kind} is still running. Try again when it has ended.")
        files.tasks[kind] = tasks.Task(call.served.open, work)
        return files.tasks[kind].state


@routes.post
def begin_drop(call: Call, sizes: list[Size]) -> str:
    return files_of(call).uploads.begin(sizes)


@routes.put
def upload(call: Call, drop: Typed, side: Side, name: Typed, offset: Size, content: bytes) -> None:
    files_of(call).uploads.append(drop, side, name, offset, content)


@routes.post
def discard_drop(call: Call, drop: Typed) -> None:
    files_of(call).uploads.discard(drop)


@routes.post
def ingest(call: Call, drop: Typed, job: Typed, to: Typed | None = None) -> Any:
    call.corpus.store().require("owner")
    if not (label := tidy(job)):
        raise UsageError("Name the job.")
    uploads = files_of(call).uploads
    return _start(
        call,
        "ingest",
        lambda own, task: tasks.ingest(own, task, uploads, drop, label, to, call.actor),
    )


@routes.post
def check(call: Call, drop: Typed, to: Typed | None = None) -> Any:
    files = files_of(call)
    if not files.uploads.folder(drop, "source").exists():
        raise NotFoundError("There is no file to check. Drop one.")
    state = _start(call, "check", lambda own, task: tasks.check(own, task, files.uploads, drop, to))
    if files.checked_drop != drop:
        files.uploads.discard(files.checked_drop)
    files.checked_drop = drop
    return state


@routes.post
def check_report(call: Call, drop: Typed, to: Typed | None = None) -> Any:
    return tasks.check_report(call.corpus, files_of(call).uploads, drop, to)


@routes.post
def task(call: Call, kind: Literal["ingest", "check"]) -> Any:
    latest = files_of(call).tasks.get(kind)
    return latest and latest.state
