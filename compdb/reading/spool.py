"""A document's blocks, kept in memory while they are few and on disk after that."""

import marshal
import threading
import weakref
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

from compdb.reading.blocks import Block, MarkedSpan, TaggedToken, Target

_BATCH_CHARACTERS = 1 << 16
_IN_MEMORY_BYTES = 1 << 20


def packed(blocks: Iterable[Block]) -> Iterator[bytes]:
    """The blocks in small batches, as they cross a pipe and lie in a spool."""
    batch: list[object] = []
    size = 0
    for block in blocks:
        batch.append(
            [[*map(tuple, field)] if isinstance(field, tuple) else field for field in block]
        )
        size += len(block.text) + sum(len(target.text) for target in block.translations)
        if size >= _BATCH_CHARACTERS:
            yield marshal.dumps(batch)
            batch, size = [], 0
    if batch:
        yield marshal.dumps(batch)


class Spool:
    """Written once, then read any number of times, also by several iterators at once."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115 - closed with the spool
        weakref.finalize(self, self._file.close)
        self._sizes: list[int] = []
        self._lock = threading.Lock()

    def append(self, batch: bytes) -> None:
        self._sizes.append(self._file.write(batch))

    def __iter__(self) -> Iterator[Block]:
        position = 0
        for size in self._sizes:
            with self._lock:
                self._file.seek(position)
                batch = self._file.read(size)
            position += size
            for text, kind, spans, id_, targets, is_locked, tokens in marshal.loads(batch):
                yield Block(
                    text,
                    kind,
                    tuple(map(MarkedSpan._make, spans)),
                    id_,
                    tuple(map(Target._make, targets)),
                    is_locked,
                    tuple(map(TaggedToken._make, tokens)),
                )
