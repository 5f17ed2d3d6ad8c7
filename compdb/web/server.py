"""Runs the application: on loopback for one person, or for a team."""

import socket
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from typing import Self

import anyio
import uvicorn
from starlette.types import ASGIApp

from compdb.accounts.access import Actor
from compdb.accounts.directory import Accounts
from compdb.database.postgres import locate
from compdb.errors import CompdbError
from compdb.notices import log
from compdb.web.app import create_app
from compdb.web.corpora import Corpora, Site
from compdb.web.guard import Guard
from compdb.web.ingesting import resume_orders
from compdb.web.team import Settings, Team
from compdb.web.uploads import clear_old_folders, incoming_folder

# A browser keeps unsaved decisions and preferences for each port, so a restart must get the same.
USUAL_PORTS = range(8642, 8662)

_THREADS = 16  # each may need a connection to the accounts, and one to a corpus
_CHORE_SECONDS = 5


class _Server:
    """Listens from the start, on the first free one of `ports`, and answers during `serve`."""

    def __init__(self, app: ASGIApp, corpora: Corpora, host: str, ports: Iterable[int]) -> None:
        self._corpora, self._stopped = corpora, threading.Event()
        self._chores: list[Callable[[], None]] = [corpora.release_unused]
        self._listener = _listen(host, ports)
        # Otherwise the body of each answer waits 40 ms behind its headers.
        self._listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._origin = f"http://{f'[{host}]' if ':' in host else host}"
        self._origin += f":{self._listener.getsockname()[1]}"
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            log_config=None,
            access_log=False,  # an address may hold a token or a term
            timeout_keep_alive=75,  # longer than a proxy's, which would send into a closed socket
            timeout_graceful_shutdown=5,
        )
        self._server = uvicorn.Server(config)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._stopped.set()
        self._listener.close()
        self._corpora.close()

    def serve(self) -> None:
        async def answer() -> None:
            anyio.to_thread.current_default_thread_limiter().total_tokens = _THREADS
            await self._server.serve([self._listener])

        threading.Thread(target=self._do_chores, name="chores", daemon=True).start()
        anyio.run(answer)

    def stop(self) -> None:
        """Make `serve` return, from another thread."""
        self._server.should_exit = True

    def _do_chores(self) -> None:
        while not self._stopped.wait(_CHORE_SECONDS):
            for chore in self._chores:
                try:
                    chore()
                except Exception:
                    log.exception("One of the server's chores failed.")


class ReviewServer(_Server):
    """The server of `compdb review`. `port` 0 takes any that is free."""

    def __init__(self, corpora: Corpora, actor: str | Actor, port: int | None) -> None:
        self._guard = Guard(create_app(corpora), actor)
        ports = [*USUAL_PORTS, 0] if port is None else [port]
        super().__init__(self._guard, corpora, "127.0.0.1", ports)

    @property
    def url(self) -> str:
        return f"{self._origin}/{self._guard.token}/"

    def one_time_url(self) -> str:
        return f"{self._origin}/{self._guard.ticket()}"


class TeamServer(_Server):
    """The server of `compdb serve`. Several may share one database server and COMPDB_HOME."""

    def __init__(self, url: str | None, host: str, port: int, settings: Settings) -> None:
        self.accounts = Accounts(locate(url))
        site_id = sha256(self.accounts.cookie_secret().encode()).hexdigest()[:16]
        corpora = Corpora(Site(url, site_id, is_team=True))
        self.app = Team(create_app(corpora), self.accounts, settings)
        super().__init__(self.app, corpora, host, [port])
        self._chores += [
            lambda: resume_orders(corpora),
            lambda: clear_old_folders(incoming_folder(corpora.default)),
        ]

    def __exit__(self, *exception: object) -> None:
        super().__exit__()
        self.accounts.close()

    @property
    def url(self) -> str:
        return f"{self._origin}/"


def _listen(host: str, ports: Iterable[int]) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        with suppress(OSError):
            return socket.create_server((host, port), family=family, backlog=1024)
    raise CompdbError(
        f"Cannot listen on port {port} of {host}: the port is taken or reserved, or the address "
        "is not this machine's. Give another --port."
    )
