"""Hides environment variables from a library that would read them by itself."""

import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_lock = threading.Lock()


@contextmanager
def variables_hidden(names: Iterable[str]) -> Iterator[None]:
    """Threads wait for each other only if one of the variables is set."""
    with _lock:
        hidden = {name: os.environ.pop(name) for name in list(names) if name in os.environ}
        if hidden:
            try:
                yield
            finally:
                os.environ.update(hidden)
            return
    yield
