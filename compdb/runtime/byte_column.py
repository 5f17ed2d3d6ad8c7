"""Many short texts as one array, which numpy can reorder and send with no object for each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]


@dataclass(frozen=True)
class ByteColumn:
    """Byte strings, each a slice of `buffer`. They may overlap, and lie in any order."""

    buffer: NDArray[np.uint8]
    starts: Ints
    sizes: Ints

    @classmethod
    def end_to_end(cls, joined: bytes, sizes: Ints) -> Self:
        return cls(np.frombuffer(joined, np.uint8), np.cumsum(sizes) - sizes, sizes)

    @classmethod
    def of(cls, items: Sequence[bytes]) -> Self:
        return cls.end_to_end(b"".join(items), np.fromiter(map(len, items), np.int64, len(items)))

    @classmethod
    def cut(cls, text: str, end: str = "\n") -> Self:
        """The items of a text in which each is followed by the ASCII character `end`."""
        buffer = np.frombuffer(text.encode(), np.uint8)
        ends = np.flatnonzero(buffer == ord(end))
        sizes = np.diff(ends, prepend=-1) - 1
        return cls(buffer, ends - sizes, sizes)

    @classmethod
    def chained(cls, columns: Sequence["ByteColumn"]) -> Self:
        origins = np.cumsum([0, *(len(column.buffer) for column in columns)])
        return cls(
            np.concatenate([column.buffer for column in columns]),
            np.concatenate([each.starts + at for each, at in zip(columns, origins, strict=False)]),
            np.concatenate([column.sizes for column in columns]),
        )

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, rows: Ints | slice) -> "ByteColumn":
        return ByteColumn(self.buffer, self.starts[rows], self.sizes[rows])

    def __iter__(self) -> Iterator[bytes]:
        stretches = map(slice, self.starts.tolist(), (self.starts + self.sizes).tolist())
        return map(self.buffer.tobytes().__getitem__, stretches)

    def __reduce__(self) -> tuple[object, ...]:
        """The rest of the buffer stays behind."""
        return _unpickled, (self.joined().tobytes(), self.sizes.astype(np.int32))

    def joined(self) -> NDArray[np.uint8]:
        return self.buffer.take(places_in(self.starts, self.sizes))

    def texts(self) -> list[str]:
        return [*map(bytes.decode, self)]

    def equals(self, other: "ByteColumn") -> bool:
        return np.array_equal(self.sizes, other.sizes) and np.array_equal(
            self.joined(), other.joined()
        )

    def spread(self, rows: Ints, length: int) -> "ByteColumn":
        """Its items at these rows of a longer column, whose others are empty."""
        starts, sizes = np.zeros((2, length), np.int64)
        starts[rows], sizes[rows] = self.starts, self.sizes
        return ByteColumn(self.buffer, starts, sizes)


def places_in(starts: Ints, sizes: Ints) -> Ints:
    """Every place in each of these stretches, one stretch after another."""
    places = np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)
    places += np.arange(len(places))
    return places


def _unpickled(joined: bytes, sizes: NDArray[np.int32]) -> ByteColumn:
    return ByteColumn.end_to_end(joined, sizes.astype(np.int64))
