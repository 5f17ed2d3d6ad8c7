"""Reading many documents, so that a bad one costs only itself."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from compdb.errors import ReadError
from compdb.text.reading.blocks import Block
from compdb.text.reading.extraction import extract
from compdb.text.reading.files import size_of, unpacked
from compdb.text.reading.formats import Format, format_of, why_not_read
from compdb.text.reading.inclusions import included_by
from compdb.text.reading.isolation import ReadingProcess
from compdb.text.reading.limits import check_size
from compdb.text.reading.spool import Spool, blocks_in

_FILES_AHEAD = 2


@dataclass
class Reading:
    """One file, read to its end: its blocks, or the cause and cure of its failure."""

    path: Path
    error: str | None = None
    # How many blocks were skipped, by the name of the language that they are in.
    foreign: dict[str, int] = field(default_factory=dict)
    # A sentence for each kind of part that the reader met and could not read.
    unread: list[str] = field(default_factory=list)
    _blocks: Iterable[Block] = field(default=(), repr=False)
    included: set[Path | None] = field(default_factory=set)  # see `included_by`

    def blocks(self) -> Iterator[Block]:
        """The blocks of text from the start, as often as asked; none after an error."""
        return (block for block in self._blocks if not block.excluded)

    def all_blocks(self) -> Iterator[Block]:
        """The excluded ones too."""
        return iter(self._blocks)


class LateReadError(Exception):
    """A file has failed after some of its blocks were given out."""


class _ArrivingBlocks:
    """The blocks of a file that is still being read. Its notes are filled in after the last."""

    def __init__(self, spool: Spool[Block], finished: Future[Reading]) -> None:
        spool.grows_until(finished)
        self._spool, self._finished = spool, finished
        self.foreign: dict[str, int] = {}
        self.unread: list[str] = []

    def __iter__(self) -> Iterator[Block]:
        yield from self._spool
        if (reading := self._finished.result()).error:
            raise LateReadError(reading.error)
        self.foreign.update(reading.foreign)
        self.unread[:] = reading.unread


def size_refusal(path: Path) -> str | None:
    """Why the file is too large to be read, if it is. It is not opened."""
    try:
        if file_format := format_of(path):
            check_size(size_of(path), file_format.max_bytes)
    except ReadError as error:
        return str(error)
    return None


class DocumentReader:
    """Reads files in a language. Formats that may hang or crash go to a child process.

    With `starts_early`, a bilingual first file gives its blocks while it is still being read, so
    they may end in a `LateReadError`.
    """

    def __init__(
        self,
        language: str,
        choose: Callable[[Path], Format | None] = format_of,
        *,
        starts_early: bool = False,
    ) -> None:
        self._choose, self._starts_early = choose, starts_early
        self._language = language
        self._thread, self._process = ThreadPoolExecutor(1), ReadingProcess()

    def read(self, paths: Iterable[Path]) -> Iterator[Reading]:
        """One reading for each path, in order. A few files are read ahead."""
        ahead: deque[Path | Reading | Future[Reading]] = deque()
        try:
            for path in paths:
                ahead.append(self._start(path))
                if len(ahead) > _FILES_AHEAD:
                    yield self._finish(ahead.popleft())
            while ahead:
                yield self._finish(ahead.popleft())
        finally:
            for started in ahead:
                if isinstance(started, Future):
                    started.cancel()

    def _start(self, path: Path) -> Path | Reading | Future[Reading]:
        """Hand a file to a child process, or leave it to be read here when its turn comes."""
        is_early, self._starts_early = self._starts_early, False
        file_format = self._choose(path)
        if file_format is None or not file_format.isolated:
            return path
        spool = Spool((), blocks_in)
        finished = self._thread.submit(self._read, path, spool, self._process)
        if not (is_early and file_format.is_bilingual):
            return finished
        blocks = _ArrivingBlocks(spool, finished)
        return Reading(path, None, blocks.foreign, blocks.unread, blocks)

    def _finish(self, started: Path | Reading | Future[Reading]) -> Reading:
        if isinstance(started, Path):
            return self._read(started, Spool((), blocks_in))
        return started.result() if isinstance(started, Future) else started

    def _read(
        self, path: Path, spool: Spool[Block], process: ReadingProcess | None = None
    ) -> Reading:
        file_format = self._choose(path)
        if file_format is None:
            return Reading(path, why_not_read(path))
        try:
            with unpacked(path, file_format.max_bytes) as on_disk:
                read = extract if process is None else process.extract
                left_out = read(on_disk, file_format, self._language, spool.append)
        except ReadError as error:
            return Reading(path, str(error))
        included = included_by(path, left_out.included)
        return Reading(path, None, left_out.foreign, left_out.unread, spool, included)

    def close(self) -> None:
        """End the child process. Readings stay usable, and so does the reader."""
        self._process.stop()
        self._thread.shutdown(cancel_futures=True)
        self._process.close()
        self._thread, self._process = ThreadPoolExecutor(1), ReadingProcess()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
