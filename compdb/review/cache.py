"""Keeps what takes a pass over a corpus's text, until the text changes."""

import threading
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

_KEPT = 16


class ReviewCache:
    """The latest results for one corpus. Threads may share it."""

    def __init__(self) -> None:
        self._values: dict[Hashable, tuple[Hashable, Any]] = {}
        self._locks: dict[Hashable, threading.Lock] = defaultdict(threading.Lock)

    def get(self, key: Hashable, version: Hashable, work: Callable[[], T]) -> T:
        with self._locks[key]:  # the list and its counts are asked for together
            known, value = self._values.get(key, (None, None))
            if known != version:
                value = work()
            others = [item for item in self._values.items() if item[0] != key]
            self._values = dict(others[-_KEPT:]) | {key: (version, value)}
            return value
