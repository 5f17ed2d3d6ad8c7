"""Reports an ingest's progress in words, of which the total is known only at its end."""

from collections import Counter
from collections.abc import Mapping
from os.path import splitext

from compdb.ingest.reports import Progress

_USUAL_BYTES_A_WORD = 7


class ProgressEstimate:
    """Estimates the words of unread files from their size, and from read files of their type."""

    def __init__(self, sizes: Mapping[str, int], progress: Progress | None) -> None:
        self._sizes, self._progress, self._done, self._stored = sizes, progress, 0, 0
        self._bytes, self._read_bytes, self._read_words = (Counter[str]() for _ in range(3))
        for path, size in sizes.items():
            self._bytes[_type_of(path)] += size
        self._total = self._estimate()

    def read(self, path: str, words: int) -> None:
        self._read_bytes[_type_of(path)] += self._sizes[path]
        self._read_words[_type_of(path)] += words
        self._total = self._estimate()

    def advance(self, words: int) -> None:
        """Record that about this many more words are done."""
        self._done = min(max(self._done + words, self._stored), self._read_words.total())
        if self._progress and self._total:
            self._progress(self._done, self._total)

    def stored(self, words: int) -> None:
        """Files of exactly so many words are done, including the words that needed no counting."""
        self._stored += words
        self.advance(0)

    def _estimate(self) -> int:
        total = self._read_words.total()
        usual = (total + 1) / (self._read_bytes.total() + _USUAL_BYTES_A_WORD)
        for type_, size in self._bytes.items():
            read, words = self._read_bytes[type_], self._read_words[type_]
            total += round((size - read) * (words / read if words and read else usual))
        return total


def _type_of(path: str) -> str:
    return splitext(path)[1].lower()  # noqa: PTH122, since a Path takes ten times as long
