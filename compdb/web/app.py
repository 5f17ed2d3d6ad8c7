"""Builds the application from the routes that the modules of this package declare."""

import mimetypes
import pkgutil
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from compdb.accounts.access import Right, may
from compdb.errors import (
    CompdbError,
    ConflictError,
    ForbiddenError,
    NoCorpusError,
    NotFoundError,
    ReadError,
    ServerError,
    SignInError,
    TooOftenError,
    UsageError,
)
from compdb.web.corpora import Corpora
from compdb.web.routing import Route, actor_of
from compdb.web.wording import for_page, for_programs

API = "/api/v1"

_PACKAGE = Path(__file__).parent
_LARGEST_REQUEST_BYTES = 16 << 20
_STATUSES = {
    UsageError: 400,
    ReadError: 400,
    SignInError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    TooOftenError: 429,
}
# A corpus opens with the first page that its visitor has the right for.
_PAGES = [(Right.READ, "index.html"), (Right.LOOK_UP, "lookup.html")]


class Failure(BaseModel):
    """The answer to a request that failed."""

    error: str
    kind: str


_SECURITY = {
    "token": {"type": "http", "scheme": "bearer"},
    "session": {"type": "apiKey", "in": "cookie", "name": "compdb_session"},
}
_FAILURE = {"model": Failure, "description": "The cause and the cure"}


def all_routes() -> Iterator[tuple[str, Route]]:
    """Each with its topic."""
    for module in pkgutil.iter_modules([str(_PACKAGE)]):
        for route in getattr(import_module(f"{__package__}.{module.name}"), "routes", ()):
            yield module.name, route


def create_app(corpora: Corpora) -> FastAPI:
    """Whatever wraps the application must say who makes each request: see `actor_of`."""
    app = FastAPI(
        title="compdb",
        version=version("compdb"),
        openapi_url=f"{API}/openapi.json",
        responses={"4XX": _FAILURE, 503: _FAILURE},
        docs_url=None,  # these two pages load their scripts from another site
        redoc_url=None,
        # Traces would hold users' text.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.state.corpora = corpora
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=_LARGEST_REQUEST_BYTES)
    # Routes are tried in turn, so the busiest come first.
    for topic, route in sorted(all_routes(), key=lambda each: each[0] != "pipeline"):
        route.add_to(app.router, API, topic)

    # The Windows registry may call these plain text, which no browser runs.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(directory=_PACKAGE / "static"))

    @app.get("/", include_in_schema=False)
    def page(request: Request, corpus: str = "") -> Response:
        """The pages hold no data. Each asks for its own."""
        actor = actor_of(request)
        if not corpus and actor and actor.via == "local":
            return RedirectResponse(f"?{urlencode({'corpus': corpora.default.corpus})}")
        name = next((name for right, name in _PAGES if may(actor, right, corpus)), "home.html")
        return FileResponse(_PACKAGE / "static" / name)

    @app.exception_handler(CompdbError)
    async def explain(request: Request, error: CompdbError) -> Response:
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 503)
        message, headers = str(error), {}
        if isinstance(error, TooOftenError):
            headers["Retry-After"] = str(error.seconds)
        if isinstance(error, SignInError):
            headers["WWW-Authenticate"] = "Bearer"
        actor = getattr(request.state, "actor", None)
        if isinstance(error, ServerError | NoCorpusError) and not (
            actor and actor.is_administrator
        ):
            # These name the database server, and may name other corpora.
            message = "The database is not available. Try again, or tell the administrator."
        is_program = actor and "token" in actor.via
        address = getattr(request.state, "address", corpora.default)
        message = (for_programs if is_program else for_page(address))(message)
        failure = Failure(
            error=message.encode(errors="replace").decode(), kind=type(error).__name__
        )
        return JSONResponse(failure.model_dump(), status, headers)

    describe = app.openapi

    def with_security() -> dict[str, Any]:
        description = describe()
        description["components"]["securitySchemes"] = _SECURITY
        return description

    app.openapi = with_security  # type: ignore[method-assign]
    return app
