"""Declares the API's routes, each as a plain function in the module of its topic.

    routes = Routes()

    @routes.post(Right.READ)
    def spelled(call: Call, spelling: Typed) -> Row: ...

answers POST /api/v1/corpora/{corpus}/spelled, for those who have that right in the corpus. With a
`ServerCall` in place of the `Call`, it answers /api/v1/spelled. The other parameters are the fields
of the request's JSON object or, for any other method, of its query. Their annotations validate
them, and with the return annotation and the docstring they make the OpenAPI description. The
function runs in a thread, and its result is sent as JSON, unless it is a `Response`.
"""

import inspect
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Body, Path, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from pydantic import BaseModel, Field, ValidationError, create_model
from pydantic_core import to_json

from compdb.accounts.access import Actor, Right, may
from compdb.corpus import Corpus
from compdb.errors import ForbiddenError, NotFoundError, SignInError, UsageError
from compdb.web.corpora import Corpora, ServedCorpus

Count = Annotated[int, Field(ge=1, le=500)]
Typed = Annotated[str, Field(max_length=1_000)]
Method = Literal["GET", "POST", "PUT"]
Handler = TypeVar("Handler", bound=Callable[..., Any])

_SMALL_BODY_BYTES = 1 << 16


@dataclass(frozen=True)
class ServerCall:
    """A request that is about no one corpus."""

    request: Request
    who: Actor | None  # None only where `Right.ANYONE` is enough

    @property
    def corpora(self) -> Corpora:
        return self.request.app.state.corpora


@dataclass(frozen=True)
class Call(ServerCall):
    """A request on one corpus."""

    who: Actor
    corpus: Corpus  # used by no other thread during this request
    served: ServedCorpus  # what all requests on this corpus share

    @property
    def actor(self) -> str:
        """The name under which changes are recorded. The server gives it, never the browser."""
        return self.who.name

    def may(self, right: Right) -> bool:
        return may(self.who, right, self.corpus.address.corpus)

    def require(self, right: Right) -> None:
        """For the part of a request that needs more than its route does."""
        require(self.who, right, self.corpus.address.corpus)


def require(actor: Actor | None, right: Right, corpus: str | None) -> None:
    if may(actor, right, corpus):
        return
    if actor is None:
        raise SignInError("You are not signed in. Reload the page to sign in, or send a token.")
    if corpus is not None and not actor.role_in(corpus):  # whether or not it exists
        raise NotFoundError("You have no corpus of that name. Ask its admin for a role in it.")
    means = "token" if "token" in actor.via else "role"
    raise ForbiddenError(f"Your {means} does not allow that. Ask an admin.")


def actor_of(request: Request) -> Actor | None:
    """Whatever wraps the application puts the function `identify` into each request's scope."""
    request.state.actor = request.scope["identify"](request)
    return request.state.actor


class Route:
    """One function of the API, with the right that it needs."""

    def __init__(
        self, method: Method, right: Right, handler: Callable[..., Any], path: str
    ) -> None:
        self.method, self.right, self.name, self._handler = method, right, handler.__name__, handler
        self._signature = inspect.signature(handler, eval_str=True)
        call, *parameters = self._signature.parameters.values()
        self.has_corpus = call.annotation is Call
        self.path = ("/corpora/{corpus:path}/" if self.has_corpus else "/") + (path or self.name)
        self._in_path = re.findall(r"{(\w+)", self.path)
        declared: dict[str, Any] = {
            each.name: (each.annotation, ... if each.default is each.empty else each.default)
            for each in parameters
            if (method, each.name) != ("PUT", "content") and each.name not in self._in_path
        }
        self._fields: type[BaseModel] = create_model(f"{self.name}_request", **declared)

    async def answer(self, request: Request) -> Response:
        """A small request takes one turn in a thread. A large one is read only once let in."""
        request.state.route = self.name
        if int(request.headers.get("Content-Length", 0)) > _SMALL_BODY_BYTES or (
            "Transfer-Encoding" in request.headers
        ):
            await run_in_threadpool(self._admit, request)
        return await run_in_threadpool(self._answer, request, await request.body())

    def _admit(self, request: Request) -> Any:
        actor = actor_of(request)
        require(actor, self.right, request.path_params.get("corpus"))
        return actor

    def _answer(self, request: Request, body: bytes) -> Response:
        actor, fields = self._admit(request), self._validated(request, body)
        if self.has_corpus:
            served = request.app.state.corpora[request.path_params["corpus"]]
            with served.borrow() as corpus:
                request.state.address = corpus.address  # for the advice in an error, and the log
                served.refresh_followed(corpus)
                with corpus.acting_as(actor.name):
                    result = self._handler(Call(request, actor, corpus, served), **fields)
        else:
            result = self._handler(ServerCall(request, actor), **fields)
        if isinstance(result, Response):
            return result
        return Response(to_json(result, inf_nan_mode="null"), media_type="application/json")

    def _validated(self, request: Request, body: bytes) -> dict[str, Any]:
        try:
            if self.method == "POST":
                return dict(self._fields.model_validate_json(body or b"{}"))
            fields = dict(self._fields.model_validate(dict(request.query_params)))
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"])) or "request"
            raise UsageError(f"Wrong {place}: {first['msg']}.") from None
        fields |= {name: value for name, value in request.path_params.items() if name != "corpus"}
        return fields | ({"content": body} if self.method == "PUT" else {})

    def add_to(self, router: APIRouter, prefix: str, topic: str) -> None:
        """FastAPI finds the route, and describes it from the signature of a stand-in."""
        parts: dict[str, Any] = {name: Annotated[str, Path()] for name in self._in_path}
        if self._fields.model_fields:
            parts["fields"] = Annotated[self._fields, Body() if self.method == "POST" else Query()]
        if self.method == "PUT":
            parts["content"] = Annotated[bytes, Body(media_type="application/octet-stream")]

        def stand_in() -> None: ...

        stand_in.__signature__ = self._signature.replace(  # type: ignore[attr-defined]
            parameters=[
                inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation)
                for name, annotation in parts.items()
            ]
        )
        answer = self.answer

        class Answered(APIRoute):
            def get_route_handler(self) -> Callable[[Request], Awaitable[Response]]:  # type: ignore[override]
                return answer

        router.add_api_route(
            prefix + self.path,
            stand_in,
            methods=[self.method],
            name=self.name,
            operation_id=self.name,
            tags=[topic],
            description=inspect.getdoc(self._handler),
            openapi_extra={
                "x-needs": self.right.value,
                "security": [] if self.right is Right.ANYONE else [{"token": []}, {"session": []}],
            },
            route_class_override=Answered,
        )


class Routes(list[Route]):
    """The routes of one topic. The application includes the `routes` of every module in `web`."""

    def get(self, right: Right, path: str = "") -> Callable[[Handler], Handler]:
        """A `path` in place of the handler's name may hold parameters, such as "{to}.txt"."""
        return self._declare("GET", right, path)

    def post(self, right: Right) -> Callable[[Handler], Handler]:
        return self._declare("POST", right)

    def put(self, right: Right) -> Callable[[Handler], Handler]:
        """The handler's parameter `content` gets the request's body, as bytes."""
        return self._declare("PUT", right)

    def _declare(
        self, method: Method, right: Right, path: str = ""
    ) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.append(Route(method, right, handler, path))
            return handler

        return declare
