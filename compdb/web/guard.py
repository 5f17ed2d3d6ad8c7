"""Access to `compdb review`: lets in only the page that was opened at the printed address.

The token is the first part of every path. A cookie would be sent to every other local port too.
"""

import re
import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from compdb.accounts.access import Actor

# Any port, so that the page also works through an SSH tunnel.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_REFUSAL = "Refused. Open the whole address that `compdb review` printed; it changes at each start."
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Wraps the application. Every request that has the token is made by `actor`."""

    def __init__(self, app: ASGIApp, actor: str | Actor) -> None:
        self.token = secrets.token_urlsafe(24)
        self._app = app
        self._actor = actor if isinstance(actor, Actor) else Actor(actor, "local", {}, True)
        self._tickets: set[str] = set()

    def ticket(self) -> str:
        """A token that works once, for a browser's command line, which other users can read."""
        self._tickets.add(ticket := secrets.token_urlsafe(24))
        return ticket

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_restricted(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await self._route(scope)(scope, receive, send_restricted)

    def _route(self, scope: Scope) -> ASGIApp:
        given, slash, _ = scope["path"].removeprefix("/").partition("/")
        is_local = _is_from_own_page(Headers(scope=scope))
        if is_local and given in self._tickets:
            self._tickets.discard(given)
            return RedirectResponse(f"/{self.token}/")
        if not is_local or not secrets.compare_digest(given.encode(), self.token.encode()):
            return PlainTextResponse(_REFUSAL, 403)
        if not slash:
            return RedirectResponse(f"/{self.token}/")
        scope.update(root_path=f"/{self.token}", identify=lambda _: self._actor)
        return self._app


def _is_from_own_page(headers: Headers) -> bool:
    host = headers.get("Host", "")
    return bool(
        _OWN_HOST.fullmatch(host)
        and headers.get("Origin") in (None, f"http://{host}")
        and headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
    )
