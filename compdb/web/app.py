"""Builds the application from the routes that the modules of this package declare."""

import mimetypes
import pkgutil
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from compdb.errors import CompdbError, ConflictError, NotFoundError, ReadError, UsageError
from compdb.web.corpora import Corpora
from compdb.web.wording import for_page

API = "/api/v1"

_PACKAGE = Path(__file__).parent
_LARGEST_REQUEST_BYTES = 16 << 20
_STATUSES = {UsageError: 400, ReadError: 400, NotFoundError: 404, ConflictError: 409}


def create_app(corpora: Corpora) -> FastAPI:
    """Whatever wraps the application must let a request in, and name its actor as `user`."""
    app = FastAPI(
        title="compdb",
        version=version("compdb"),
        openapi_url=f"{API}/openapi.json",
        docs_url=None,  # these two pages load their scripts from another site
        redoc_url=None,
        # Traces would hold users' text.
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.state.corpora = corpora
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=_LARGEST_REQUEST_BYTES)
    for module in pkgutil.iter_modules([str(_PACKAGE)]):
        if routes := getattr(import_module(f"{__package__}.{module.name}"), "routes", None):
            app.include_router(routes.router, prefix=API, tags=[module.name])

    # The Windows registry may call these plain text, which no browser runs.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(directory=_PACKAGE / "static"))

    @app.get("/", include_in_schema=False)
    async def page(corpus: str = "") -> Response:
        if not corpus:
            return RedirectResponse(f"?{urlencode({'corpus': corpora.default.corpus})}")
        return FileResponse(_PACKAGE / "static" / "index.html")

    @app.exception_handler(CompdbError)
    async def explain(request: Request, error: CompdbError) -> Response:
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 503)
        address = getattr(request.state, "address", corpora.default)
        message = for_page(address)(str(error))
        return JSONResponse({"error": message, "kind": type(error).__name__}, status)

    @app.exception_handler(RequestValidationError)
    async def refuse(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return JSONResponse({"error": f"Wrong {first['loc'][-1]}: {first['msg']}."}, 400)

    return app
