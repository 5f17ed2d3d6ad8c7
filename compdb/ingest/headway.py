"""Counts an ingest's progress in words, which are only known for the files that were read."""

from compdb.ingest.reports import Progress

_USUAL_BYTES_A_WORD = 7


class Headway:
    def __init__(self, size: int, progress: Progress | None) -> None:
        self._progress = progress
        self._unread_bytes, self._read_bytes, self._read_words, self._done = size, 0, 0, 0

    def read(self, size: int, words: int) -> None:
        self._unread_bytes -= size
        self._read_bytes += size
        self._read_words += words

    def advance(self, words: int) -> None:
        self._done += words
        words_a_byte = (self._read_words + 1) / (self._read_bytes + _USUAL_BYTES_A_WORD)
        total = self._read_words + round(self._unread_bytes * words_a_byte)
        if self._progress and total:
            self._progress(self._done, total)
