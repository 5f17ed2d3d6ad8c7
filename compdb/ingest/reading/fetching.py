"""Has workers read the files of an ingest, a few ahead of their turn."""

import pickle
import shutil
from collections import deque
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import gettempdir
from typing import IO, Any, NamedTuple
from uuid import uuid4

from compdb.ingest.lines import Line
from compdb.ingest.reading import preparing
from compdb.ingest.reading.preparing import FileSummary, ReadRequest, ReadResult
from compdb.ingest.request import Request
from compdb.runtime.batching import batches_by_size
from compdb.runtime.workers import HERE, Workers, start_workers
from compdb.text import reading
from compdb.text.aligning import Pair
from compdb.text.reading import files
from compdb.text.reading.spool import Spool

_TASK_BYTES = 1 << 18
_BYTES_FOR_A_FILE = 1 << 12  # opening it takes as long as reading these


class PreparedFile(NamedTuple):
    """A file that was read. Its lines and pairs can be gone through as often as needed."""

    path: str
    summary: FileSummary
    lines: Spool[Line]
    pairs: Spool[Pair]


class _Task(NamedTuple):
    wanted: ReadRequest
    future: Future[ReadResult]
    overflow: Path | None  # none if it runs on another machine


class Fetcher(ExitStack):
    """Gets files read. Enter it before the workers, so that it cleans up after they end."""

    def __init__(self, request: Request, language: str) -> None:
        super().__init__()
        self._request, self._language = request, language
        self._folder = Path(gettempdir(), f"compdb-{uuid4().hex}")  # made by its first user
        self.callback(shutil.rmtree, self._folder, ignore_errors=True)
        self.callback(preparing.close_readers)
        # For the files that are too large to be sent to a cluster.
        self._nearby = self.enter_context(start_workers(request.jobs))

    def fetch(self, sizes: Mapping[str, int], workers: Workers) -> Iterator[list[PreparedFile]]:
        """These files in order, a few at a time."""
        if workers.is_local:
            is_little = sum(sizes.values()) + _BYTES_FOR_A_FILE * len(sizes) <= 2 * _TASK_BYTES
            self._nearby = workers = HERE if is_little else workers
        running: deque[_Task] = deque()
        for paths in batches_by_size(sizes, _TASK_BYTES, lambda at: sizes[at] + _BYTES_FOR_A_FILE):
            wanted = ReadRequest(
                self._language, reading.VERSION, {at: self._others(at) for at in paths}
            )
            running.append(self._start(wanted, workers))
            if workers is HERE or len(running) > 2 * workers.width:
                yield self._finish(running.popleft())
        while running:
            yield self._finish(running.popleft())

    def _others(self, path: str) -> list[tuple[str, str]]:
        given = self._request.found.translations
        return [(tag, str(other)) for tag, other in given.get(Path(path), ())] if given else []

    def _start(self, wanted: ReadRequest, workers: Workers) -> _Task:
        if not workers.is_local and (copies := _copies(wanted)):
            future = workers.submit(preparing.prepare_copies, wanted, copies, urgent=True)
            return _Task(wanted, future, None)
        overflow = self._folder / uuid4().hex
        future = self._nearby.submit(preparing.prepare, wanted, overflow, urgent=True)
        return _Task(wanted, future, overflow)

    def _finish(self, task: _Task) -> list[PreparedFile]:
        summaries, batches = task.future.result()
        if batches is not None:
            return _unpacked(task.wanted, summaries, BytesIO(batches))
        if task.overflow is None:
            return self._finish(self._start(task.wanted, self._nearby))
        with task.overflow.open("rb") as file:
            prepared = _unpacked(task.wanted, summaries, file)
        task.overflow.unlink()
        return prepared


def _copies(wanted: ReadRequest) -> dict[str, tuple[tuple[str, ...], bytes]] | None:
    """None if they are too large, or if one fails: a reader on this machine will say why."""
    others = (other for listed in wanted.files.values() for _, other in listed)
    paths = {name: Path(name) for name in (*wanted.files, *others)}
    with suppress(OSError):
        if sum(map(files.size_of, paths.values())) <= preparing.MOST_BYTES:
            return {name: (path.parts, _content(path)) for name, path in paths.items()}
    return None


def _content(path: Path) -> bytes:
    with files.open_file(path) as file:
        return file.read()


def _unpacked(
    wanted: ReadRequest, summaries: list[FileSummary], file: IO[bytes]
) -> list[PreparedFile]:
    return [
        PreparedFile(
            path,
            summary,
            Spool(map(file.read, summary.line_sizes), partial(_records, Line)),
            Spool(map(file.read, summary.pair_sizes), partial(_records, Pair)),
        )
        for path, summary in zip(wanted.files, summaries, strict=True)
    ]


def _records(kind: type[Any], batch: bytes) -> Iterator[Any]:
    return map(partial(tuple.__new__, kind), zip(*pickle.loads(batch), strict=True))
