"""Lets in only the page that was opened at the printed address.

The token is the first part of every path. A cookie would be sent to every other local port too.
"""

import re
import secrets
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.utils import redirect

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
    def __init__(self, app: WSGIApplication) -> None:
        self.token = secrets.token_urlsafe(24)
        self._app = app
        self._tickets: set[str] = set()

    def ticket(self) -> str:
        """A token that works once, for a browser's command line, which other users can read."""
        self._tickets.add(ticket := secrets.token_urlsafe(24))
        return ticket

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        return self._route(environ)(environ, start)

    def _route(self, environ: WSGIEnvironment) -> WSGIApplication:
        given, slash, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        is_local = _is_from_own_page(Request(environ, populate_request=False))
        if is_local and given in self._tickets:
            self._tickets.discard(given)
            return redirect(f"/{self.token}/")
        if not is_local or not secrets.compare_digest(given.encode(), self.token.encode()):
            return Response(_REFUSAL, 403, HEADERS, mimetype="text/plain")
        if not slash:
            return redirect(f"/{self.token}/")
        environ["SCRIPT_NAME"], environ["PATH_INFO"] = f"/{self.token}", f"/{rest}"
        return self._app


def _is_from_own_page(request: Request) -> bool:
    host = request.headers.get("Host", "")
    return bool(
        _OWN_HOST.fullmatch(host)
        and request.headers.get("Origin") in (None, f"http://{host}")
        and request.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
    )
