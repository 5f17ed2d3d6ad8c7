"""`compdb watch`: finds the files of a folder that are new or changed, and completely written."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from watchfiles import Change, watch

from compdb.text.reading import find_documents, is_document

Signature = tuple[int, int]  # size and time of last change

_TICK_MILLISECONDS = 15
# How long a file must rest where nothing can tell whether its writer has finished.
_REST_SECONDS = 2.0
_SHORT_REST_SECONDS = 0.025


def _signature(path: Path) -> Signature | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def _open_for_writing(paths: set[Path]) -> set[Path]:
    """The paths that a process has open for writing. It reads /proc, so it needs Linux."""
    wanted, found = set(map(str, paths)), set()
    for descriptors in Path("/proc").glob("[0-9]*/fd"):
        try:
            for link in descriptors.iterdir():
                if str(target := link.readlink()) in wanted and link.lstat().st_mode & 0o200:
                    found.add(target)
        except OSError:
            continue
    return found


class Watcher:
    """Watches one folder, and hands out each version of a file once."""

    def __init__(
        self,
        folder: Path,
        stop: threading.Event,
        rescan_seconds: float,
        on_tick: Callable[[], None] = lambda: None,
    ) -> None:
        self._on_tick = on_tick
        self._folder, self._stop, self._rescan_seconds = folder, stop, rescan_seconds
        self._handed_out: dict[Path, Signature] = {}
        self._waiting: dict[Path, tuple[Signature, float]] = {}  # as last seen, and since when

    def arrivals(self) -> Iterator[list[Path]]:
        """Lists of files that are ready, until `stop` is set."""
        while not self._stop.is_set():
            try:
                yield from self._arrivals_until_replaced()
            except FileNotFoundError:  # the folder may come back
                self._stop.wait(1)

    def _arrivals_until_replaced(self) -> Iterator[list[Path]]:
        """A folder that is deleted and made again sends no events to the old watch."""
        rescan_at, watched = 0.0, self._folder.stat()
        for events in watch(
            self._folder,
            watch_filter=None,
            step=_TICK_MILLISECONDS,
            rust_timeout=_TICK_MILLISECONDS,
            yield_on_timeout=True,
            stop_event=self._stop,
            ignore_permission_denied=True,
        ):
            self._on_tick()
            paths = {Path(name) for _, name in events}
            is_deleted = (Change.deleted, str(self._folder)) in events
            if is_deleted or not os.path.samestat(watched, self._folder.stat()):
                return
            # On a timer too, because network shares send no events.
            if time.monotonic() >= rescan_at or any(path.is_dir() for path in paths):
                rescan_at = time.monotonic() + self._rescan_seconds
                paths |= set(find_documents([self._folder]).files) | self._handed_out.keys()
            for path in paths | self._waiting.keys():
                self._notice(path)
            if ready := self._ready():
                yield ready

    def retry(self, paths: list[Path]) -> None:
        for path in paths:
            del self._handed_out[path]
            self._notice(path)

    def _notice(self, path: Path) -> None:
        signature = _signature(path)
        if signature is None:
            self._waiting.pop(path, None)
            self._handed_out.pop(path, None)
        elif signature == self._handed_out.get(path):
            self._waiting.pop(path, None)
        elif path in self._waiting:
            if self._waiting[path][0] != signature:
                self._waiting[path] = signature, time.monotonic()
        elif path.is_file() and is_document(path, self._folder):
            self._waiting[path] = signature, time.monotonic()

    def _ready(self) -> list[Path]:
        now = time.monotonic()
        rested = {
            path for path, (_, since) in self._waiting.items() if now - since >= self._rest(path)
        }
        for path in _open_for_writing(rested) if rested else ():
            rested.remove(path)
            self._waiting[path] = self._waiting[path][0], now + 0.5
        for path in rested:
            self._handed_out[path] = self._waiting.pop(path)[0]
        return sorted(rested)

    def _rest(self, path: Path) -> float:
        """How long a file must stay unchanged before it is ingested.

        A short time will do for a new file of this user, since /proc shows whether it is open.
        """
        try:
            status = path.stat()
            is_ours = status.st_uid == Path("/proc/self").stat().st_uid
        except OSError:
            return _REST_SECONDS
        is_new = status.st_size and path not in self._handed_out
        return _SHORT_REST_SECONDS if is_ours and is_new else _REST_SECONDS
