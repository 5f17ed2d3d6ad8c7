"""Lists of any length, kept on disk so that a check's memory does not grow with its files."""

import pickle
import sqlite3
import weakref
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")


class DiskLists(Generic[Item]):
    """Items under keys, in a temporary file that goes with the object."""

    def __init__(self) -> None:
        self.sizes: Counter[Any] = Counter()
        self._numbers: dict[Hashable, int] = {}
        self._file = sqlite3.connect("", check_same_thread=False)
        self._file.executescript("CREATE TABLE items (key, item); CREATE INDEX keys ON items (key)")
        weakref.finalize(self, self._file.close)

    def put(self, key: Hashable, item: Item) -> None:
        number = self._numbers.setdefault(key, len(self._numbers))
        self._file.execute("INSERT INTO items VALUES (?, ?)", (number, pickle.dumps(item)))
        self.sizes[key] += 1

    def get(self, key: Hashable) -> Iterator[Item]:
        """The key's items in the order of their arrival."""
        query = "SELECT item FROM items WHERE key = ? ORDER BY rowid"
        for (item,) in self._file.execute(query, (self._numbers.get(key),)):
            yield pickle.loads(item)
