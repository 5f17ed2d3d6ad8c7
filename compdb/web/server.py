"""Runs the application on loopback, for one person."""

import socket
from contextlib import suppress
from typing import Self

import uvicorn

from compdb.accounts.access import Actor
from compdb.errors import CompdbError
from compdb.web.app import create_app
from compdb.web.corpora import Corpora
from compdb.web.guard import Guard

HOST = "127.0.0.1"
# A browser keeps unsaved decisions and preferences for each port, so a restart must get the same.
USUAL_PORTS = range(8642, 8662)


class ReviewServer:
    """Listens from the start, and answers during `serve`. `port` 0 takes any that is free."""

    def __init__(self, corpora: Corpora, actor: str | Actor, port: int | None) -> None:
        self._corpora = corpora
        self._guard = Guard(create_app(corpora), actor)
        self._listener = _listen(port)
        # Otherwise the body of each answer waits 40 ms behind its headers.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._origin = f"http://{HOST}:{self._listener.getsockname()[1]}"
        config = uvicorn.Config(
            self._guard,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            log_config=None,
            access_log=False,  # each address holds the token
            timeout_graceful_shutdown=5,
        )
        self._server = uvicorn.Server(config)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._listener.close()
        self._corpora.close()

    @property
    def url(self) -> str:
        return f"{self._origin}/{self._guard.token}/"

    def one_time_url(self) -> str:
        return f"{self._origin}/{self._guard.ticket()}"

    def serve(self) -> None:
        self._server.run([self._listener])

    def stop(self) -> None:
        """Make `serve` return, from another thread."""
        self._server.should_exit = True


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
