"""Access to `compdb serve`: who makes a request, from where, and how often."""

import json
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

from fastapi import FastAPI, Request
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.sessions import SessionMiddleware
from starlette.responses import JSONResponse
from starlette.types import Message, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from compdb.accounts.access import Actor
from compdb.accounts.directory import SESSION_LIFETIME, Accounts
from compdb.errors import TooOftenError, UsageError
from compdb.web.guard import HEADERS
from compdb.web.log import server_log

_PEOPLES_RATE, _STRANGERS_RATE = 6_000, 600  # requests a minute
_FORWARDING = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP")
_CROSS_SITE = {"error": "Another site sent this request.", "kind": "ForbiddenError"}


@dataclass(frozen=True)
class Provider:
    """An OpenID Connect provider, and this server's registration with it."""

    issuer: str
    client_id: str
    secret: str = field(repr=False)
    claim: str = "email"

    def __post_init__(self) -> None:
        parts = urlsplit(self.issuer)
        if parts.scheme != "https" and not (parts.scheme == "http" and _is_local(parts.hostname)):
            raise UsageError(
                "The provider's address must begin with https://. Check --oidc-issuer."
            )


@dataclass(frozen=True)
class Settings:
    """The options of `compdb serve`."""

    trusted_proxies: Sequence[str] = ()
    public_url: str | None = None
    provider: Provider | None = None
    token_rate: int = 120_000


class Team:
    """Wraps the application, and tells it whose session or token a request has."""

    def __init__(self, app: FastAPI, accounts: Accounts, settings: Settings) -> None:
        self.accounts, self.settings = accounts, settings
        app.state.team = self
        try:
            self._proxies = [ip_network(each, strict=False) for each in settings.trusted_proxies]
        except ValueError as error:
            raise UsageError(f"{error}. Give --trust-proxy one such as 10.0.0.2.") from None
        with_sessions = SessionMiddleware(
            app,
            accounts.cookie_secret(),
            session_cookie="compdb_session",
            max_age=int(SESSION_LIFETIME.total_seconds()),
        )
        self._app = ProxyHeadersMiddleware(with_sessions, list(map(str, self._proxies)))  # type: ignore[arg-type]
        self._minute, self._requests = 0, Counter[str]()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, status, headers = time.monotonic(), 500, Headers(scope=scope)
        state = scope.setdefault("state", {})
        state["is_private"] = self._is_private(scope, headers)
        scope["identify"] = self._identify

        async def send_restricted(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, own = message["status"], MutableHeaders(scope=message)
                own.update(HEADERS)
                is_https = scope["scheme"] == "https" or self._has_https_url
                if is_https and "Set-Cookie" in own:
                    own["Set-Cookie"] += "; secure"
            await send(message)

        is_refused = _is_cross_site(headers) and not _may_be_linked_to(scope)
        app = JSONResponse(_CROSS_SITE, 403) if is_refused else self._app
        try:
            await app(scope, receive, send_restricted)  # type: ignore[arg-type]
        finally:
            if (route := state.get("route", "-")) not in ("-", "health") or status >= 400:
                actor, address = state.get("actor"), state.get("address")
                names = json.dumps([actor and actor.name, address and address.corpus])
                milliseconds = 1000 * (time.monotonic() - started)
                server_log.info("%s %s %s %.0f ms", status, route, names, milliseconds)

    @property
    def _has_https_url(self) -> bool:
        return (self.settings.public_url or "").startswith("https:")

    def _is_private(self, scope: Scope, headers: Headers) -> bool:
        """Whether nobody on the network could have read the request."""
        peer = scope["client"][0]
        if any(ip_address(peer) in network for network in self._proxies):
            return headers.get("X-Forwarded-Proto", "https") == "https"
        return _is_local(peer) and not any(name in headers for name in _FORWARDING)

    def _identify(self, request: Request) -> Actor | None:
        if getattr(request.state, "route", None) == "health":
            return None
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        if in_address := request.path_params.get("token"):  # where logs and histories keep it
            actor = self.accounts.actor(in_address, ["glossary token"])
        elif scheme.lower() == "bearer":
            actor = self.accounts.actor(token.strip(), ["token", "glossary token"])
        elif session := request.session.get("id"):
            actor = self.accounts.actor(session, ["session"])
        else:
            actor = None
        if actor is None:
            self._count(address_of(request), _STRANGERS_RATE)
        else:
            rate = _PEOPLES_RATE if actor.via == "session" else self.settings.token_rate
            self._count(f"{actor.via} {actor.name}", rate)
        return actor

    def _count(self, client: str, rate: int) -> None:
        minute, second = divmod(int(time.monotonic()), 60)
        if minute != self._minute:
            self._minute, self._requests = minute, Counter()
        self._requests[client] += 1
        if self._requests[client] > rate:
            wait = 60 - second
            raise TooOftenError(f"That is over {rate:,} requests a minute. Wait {wait} s.", wait)


def address_of(request: Request) -> str:
    """The client's, also behind a trusted proxy."""
    return request.client.host if request.client else ""


def _is_local(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def _is_cross_site(headers: Headers) -> bool:
    if site := headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    return "Origin" in headers and headers["Origin"].partition("://")[2] != headers.get("Host")


def _may_be_linked_to(scope: Scope) -> bool:
    return scope["method"] == "GET" and scope["path"] in ("/", "/api/v1/oidc_callback")
