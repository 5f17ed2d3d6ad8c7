"""A mapping between words that is looked up in its bytes, so that it needs no time to load."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from struct import pack, unpack_from
from typing import Any
from zlib import crc32

from compdb.runtime.compiled import Parts


def packed_table(words: Mapping[str, str]) -> Parts:
    """A line for each word, in buckets by its hash."""
    buckets = [b""] * (len(words) // 4 + 1)
    for word, value in words.items():
        key = f"\n{word}\t".encode()
        buckets[crc32(key) % len(buckets)] += key + value.encode()
    starts = pack(f"<{len(buckets) + 1}I", *accumulate(map(len, buckets), initial=0))
    return {"lines": b"".join(buckets) + b"\n", "starts": starts}


class WordTable(Mapping[str, str]):
    """A read-only hash table in the bytes that `packed_table` gives."""

    def __init__(self, parts: Parts) -> None:
        self._lines, self._starts = parts["lines"], parts["starts"]
        self._buckets = len(self._starts) // 4 - 1

    def get(self, word: str, default: Any = None) -> Any:
        key = f"\n{word}\t".encode(errors="surrogatepass")
        start, end = unpack_from("<2I", self._starts, 4 * (crc32(key) % self._buckets))
        found = self._lines.find(key, start, end)
        if found < 0:
            return default
        return self._lines[found + len(key) : self._lines.find(b"\n", found + 1)].decode()

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.get(word) is not None

    def __getitem__(self, word: str) -> str:
        if (value := self.get(word)) is None:
            raise KeyError(word)
        return value

    def __iter__(self) -> Iterator[str]:
        return (line.partition("\t")[0] for line in self._lines.decode().split("\n")[1:-1])

    def __len__(self) -> int:
        return self._lines.count(b"\n") - 1
