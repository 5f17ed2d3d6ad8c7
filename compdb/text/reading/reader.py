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

    def blocks(self) -> Iterator[Block]:
        """The blocks of text from the start, as often as asked; none after an error."""
        return (block for block in self._blocks if not block.excluded)

    def all_blocks(self) -> Iterator[Block]:
        """The excluded ones too."""
        return iter(self._blocks)


def size_refusal(path: Path) -> str | None:
    """Why the file is too large to be read, if it is. It is not opened."""
    try:
        if file_format := format_of(path):
            check_size(size_of(path), file_format.max_bytes)
    except ReadError as error:
        return str(error)
    return None


class DocumentReader:
    """Reads files in a language. Formats that may hang or crash go to a child process."""

    def __init__(self, language: str, choose: Callable[[Path], Format | None] = format_of) -> None:
        self._choose = choose
        self._language = language
        self._thread, self._process = ThreadPoolExecutor(1), ReadingProcess()

    def read(self, paths: Iterable[Path]) -> Iterator[Reading]:
        """One reading for each path, in order. A few files are read ahead."""
        ahead: deque[Path | Future[Reading]] = deque()
        try:
            for path in paths:
                ahead.append(self._start(path))
                if len(ahead) > _FILES_AHEAD:
                    yield self._finish(ahead.popleft())
            while ahead:
                yield self._finish(ahead.popleft())
        finally:
            for started in ahead:
                if not isinstance(started, Path):
                    started.cancel()

    def _start(self, path: Path) -> Path | Future[Reading]:
        """Hand a file to a child process, or leave it to be read here when its turn comes."""
        file_format = self._choose(path)
        if file_format is None or not file_format.isolated:
            return path
        return self._thread.submit(self._read, path, self._process)

    def _finish(self, started: Path | Future[Reading]) -> Reading:
        return self._read(started) if isinstance(started, Path) else started.result()

    def _read(self, path: Path, process: ReadingProcess | None = None) -> Reading:
        file_format = self._choose(path)
        if file_format is None:
            return Reading(path, why_not_read(path))
        spool = Spool((), blocks_in)
        try:
            with unpacked(path, file_format.max_bytes) as on_disk:
                read = extract if process is None else process.extract
                left_out = read(on_disk, file_format, self._language, spool.append)
        except ReadError as error:
            return Reading(path, str(error))
        return Reading(path, None, left_out.foreign, left_out.unread, spool)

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
