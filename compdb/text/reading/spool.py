"""A document's blocks or lines, kept in memory while they are few and on disk after that."""

import marshal
import os
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from itertools import chain, count
from tempfile import SpooledTemporaryFile
from typing import Any, Generic, TypeVar

from compdb.text.reading.blocks import Block, MarkedSpan, TaggedToken, Target

_Record = TypeVar("_Record")

_BATCH_CHARACTERS = 1 << 16
_IN_MEMORY_BYTES = 1 << 20
_INNER_RECORDS: dict[int, Any] = {
    Block._fields.index(name): record
    for name, record in {"spans": MarkedSpan, "translations": Target, "tokens": TaggedToken}.items()
}


def packed(blocks: Iterable[Block]) -> Iterator[bytes]:
    """The blocks in small batches, as they cross a pipe and lie in a spool.

    `marshal` is much faster than `pickle`, but takes only plain tuples. So a block that holds other
    records goes as a list, in which those are plain tuples too.
    """
    batch: list[object] = []
    size = 0
    for block in blocks:
        size += len(block.text)
        if block.spans or block.translations or block.tokens:
            fields: list[Any] = list(block)
            for place in _INNER_RECORDS:
                fields[place] = [*map(tuple, fields[place])]
            batch.append(fields)
            size += sum(len(target.text) for target in block.translations)
        else:
            batch.append(tuple(block))
        if size >= _BATCH_CHARACTERS:
            yield marshal.dumps(batch)
            batch, size = [], 0
    if batch:
        yield marshal.dumps(batch)


def blocks_in(batch: bytes) -> Iterator[Block]:
    for fields in marshal.loads(batch):
        if isinstance(fields, list):
            for place, record in _INNER_RECORDS.items():
                fields[place] = tuple(map(record._make, fields[place]))
        yield Block._make(fields)


class Spool(Generic[_Record]):
    """Written once, then read any number of times, also by several iterators at once."""

    def __init__(
        self, batches: Iterable[bytes], unpack: Callable[[bytes], Iterable[_Record]]
    ) -> None:
        self._unpack = unpack
        self._file = SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115 - closed with the spool
        weakref.finalize(self, self._file.close)
        self._sizes = list(map(self._file.write, batches))
        self._changed, self._is_growing = threading.Condition(), False

    def append(self, batch: bytes) -> None:
        with self._changed:
            self._file.seek(0, os.SEEK_END)
            self._sizes.append(self._file.write(batch))
            self._changed.notify_all()

    def grows_until(self, writing: Future[Any]) -> None:
        """Until another thread has done that, the iterators wait for more at the end."""

        def end(_: object) -> None:
            with self._changed:
                self._is_growing = False
                self._changed.notify_all()

        self._is_growing = True
        writing.add_done_callback(end)

    def __iter__(self) -> Iterator[_Record]:
        return chain.from_iterable(map(self._unpack, self._batches()))

    def _batches(self) -> Iterator[bytes]:
        position = 0
        for number in count():
            with self._changed:
                while number == len(self._sizes):
                    if not self._is_growing:
                        return
                    self._changed.wait()
                self._file.seek(position)
                batch = self._file.read(self._sizes[number])
            position += len(batch)
            yield batch
