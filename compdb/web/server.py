"""Runs the page's web server on loopback."""

import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from waitress import create_server, wasyncore

from compdb.corpus import Corpus
from compdb.errors import CompdbError
from compdb.web.api import create_app
from compdb.web.desk import Desk
from compdb.web.guard import Guard

HOST = "127.0.0.1"
# A browser keeps unsaved decisions and preferences for each port, so a restart must get the same.
USUAL_PORTS = range(8642, 8662)
_LARGEST_REQUEST_BYTES = 16 << 20


class ReviewServer:
    """Listens from the start, and answers during `serve`. `port` 0 takes any that is free."""

    def __init__(self, open_corpus: Callable[[], Corpus], by: str | None, port: int | None) -> None:
        listener = _listen(port)
        try:
            self._desk = Desk(open_corpus, by)
        except BaseException:
            listener.close()
            raise
        self._origin = f"http://{HOST}:{listener.getsockname()[1]}"
        self._guard = Guard(create_app(self._desk))
        self._stopping = threading.Event()
        self._channels: dict[int, Any] = {}
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # prefetching queues by design
        self._server = create_server(
            self._guard,
            map=self._channels,
            sockets=[listener],
            threads=6,
            max_request_body_size=_LARGEST_REQUEST_BYTES,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._server.task_dispatcher.shutdown()
        wasyncore.close_all(self._channels)
        self._desk.close()

    @property
    def url(self) -> str:
        return f"{self._origin}/{self._guard.token}/"

    def one_time_url(self) -> str:
        return f"{self._origin}/{self._guard.ticket()}"

    def serve(self) -> None:
        while not self._stopping.is_set():
            wasyncore.loop(timeout=0.2, map=self._channels, count=1)

    def stop(self) -> None:
        """Make `serve` return, from another thread."""
        self._stopping.set()


def _listen(port: int | None) -> socket.socket:
    for usual in USUAL_PORTS if port is None else ():
        with suppress(OSError):
            return socket.create_server((HOST, usual))
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        raise CompdbError(
            f"Cannot listen on port {port}: it is taken or reserved. Give another --port, or none."
        ) from error
