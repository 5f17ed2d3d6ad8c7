"""The page's requests. Each is a POST of a JSON object, whose fields are the parameters below."""

import mimetypes
from collections.abc import Callable
from typing import Annotated, Any

from flask import Flask, Response, jsonify, request
from pydantic import ConfigDict, Field, ValidationError, validate_call

from compdb.errors import CompdbError, UsageError
from compdb.review import changes, downloading, evidence, listing, overview
from compdb.review.desk import Desk
from compdb.review.guard import HEADERS
from compdb.review.listing import Filters, Id
from compdb.store.connection import Store

Count = Annotated[int, Field(ge=1, le=500)]
Typed = Annotated[str, Field(max_length=300)]


def create_app(desk: Desk) -> Flask:
    # The Windows registry may call these plain text, which no browser runs.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)

    def endpoint(function: Callable[..., Any]) -> None:
        checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)

        def answer() -> Response:
            fields = request.get_json()
            if not isinstance(fields, dict):
                raise UsageError("The request must be a JSON object.")
            with desk.store() as store:
                result = checked(store, **fields)
            return result if isinstance(result, Response) else jsonify(result)

        app.add_url_rule(f"/api/{function.__name__}", function.__name__, answer, methods=["POST"])

    @endpoint
    def setting(store: Store) -> Any:
        return desk.setting(store)

    @endpoint
    def pulse(store: Store) -> Any:
        return desk.pulse(store)

    @endpoint
    def rows(store: Store, filters: Filters, limit: Count, skip: list[Id]) -> Any:
        return desk.lister.rows(store, filters, limit, skip)

    @endpoint
    def refreshed(store: Store, lemmas: list[str], spellings: list[str]) -> Any:
        return listing.rows_for(store, lemmas, spellings[: len(lemmas)])

    @endpoint
    def spelled(store: Store, spelling: Typed) -> Any:
        return listing.row_for_spelling(store, spelling)

    @endpoint
    def with_word(store: Store, word: Typed, filters: Filters) -> Any:
        return desk.lister.with_word(store, word, filters)

    @endpoint
    def details(store: Store, terms: list[Typed], sentences: Count, filters: Filters) -> Any:
        return evidence.evidence_for(store, terms, sentences, filters.contents(store))

    @endpoint
    def save(store: Store, batch: list[changes.Change]) -> Any:
        results = [changes.save(store, change, desk.by) for change in batch]
        desk.learner.ask()
        return results

    @endpoint
    def summary(store: Store) -> Any:
        return overview.overview(store)

    @endpoint
    def export(store: Store, filters: Filters, wish: downloading.Wish) -> Any:
        return downloading.download(store, desk.lister, filters, wish)

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(CompdbError)
    def explain(error: CompdbError) -> Any:
        return {"error": str(error)}, 400 if isinstance(error, UsageError) else 503

    @app.errorhandler(ValidationError)
    def refuse(error: ValidationError) -> Any:
        first = error.errors()[0]
        return {"error": f"Wrong {'.'.join(map(str, first['loc'][-1:]))}: {first['msg']}."}, 400

    return app
