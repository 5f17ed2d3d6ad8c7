"""Declares the API's routes, each as a plain function in the module of its topic.

    routes = Routes()

    @routes.post
    def spelled(call: Call, spelling: Typed) -> Row: ...

answers POST /api/v1/corpora/{corpus}/spelled. The other parameters are the fields of the request's
JSON object or, for any other method, of its query. Their annotations validate them, and with the
return annotation and the docstring they make the OpenAPI description. The function runs in a
thread, and its result is sent as JSON, unless it is a `Response`.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Body, Query, Request, Response
from pydantic import Field, create_model
from pydantic_core import to_json

from compdb.corpus import Corpus
from compdb.web.corpora import ServedCorpus

Count = Annotated[int, Field(ge=1, le=500)]
Typed = Annotated[str, Field(max_length=1_000)]
Handler = TypeVar("Handler", bound=Callable[..., Any])


@dataclass(frozen=True)
class Call:
    """One request: who makes it, and on which corpus."""

    actor: str  # named by the server, never by the browser
    corpus: Corpus  # used by no other thread during this request
    served: ServedCorpus  # what all requests on this corpus share


class Routes:
    """The routes of one topic. The application includes the `routes` of every module in `web`."""

    def __init__(self) -> None:
        self.router = APIRouter(prefix="/corpora/{corpus:path}")

    def get(self, handler: Handler) -> Handler:
        return self._add("GET", handler)

    def post(self, handler: Handler) -> Handler:
        return self._add("POST", handler)

    def put(self, handler: Handler) -> Handler:
        """The handler's parameter `content` gets the request's body, as bytes."""
        return self._add("PUT", handler)

    def _add(self, method: str, handler: Handler) -> Handler:
        signature = inspect.signature(handler, eval_str=True)
        _, *parameters = signature.parameters.values()
        declared: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default)
            for each in parameters
            if (method, each.name) != ("PUT", "content")
        }

        def endpoint(request: Request, corpus: str, fields: Any = (), **content: bytes) -> Response:
            served = request.app.state.corpora[corpus]
            with served.borrow() as borrowed, borrowed.acting_as(request.user):
                request.state.address = borrowed.address  # for the advice in an error
                result = handler(Call(request.user, borrowed, served), **dict(fields), **content)
            if isinstance(result, Response):
                return result
            return Response(to_json(result, inf_nan_mode="null"), media_type="application/json")

        # FastAPI reads from the signature where each part of the request goes.
        parts: dict[str, Any] = {"request": Request, "corpus": str}
        if declared:
            model = create_model(f"{handler.__name__}_request", **declared)
            parts["fields"] = Annotated[model, Body() if method == "POST" else Query()]
        if method == "PUT":
            parts["content"] = Annotated[bytes, Body(media_type="application/octet-stream")]
        endpoint.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
            [_parameter(name, annotation) for name, annotation in parts.items()],
            return_annotation=signature.return_annotation,
        )
        name = handler.__name__
        self.router.add_api_route(
            f"/{name}",
            endpoint,
            methods=[method],
            name=name,
            operation_id=name,
            description=inspect.getdoc(handler),
        )
        return handler


def _parameter(name: str, annotation: Any) -> inspect.Parameter:
    default = b"" if name == "content" else inspect.Parameter.empty
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default
    )
