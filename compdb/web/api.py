"""The page's requests. Each is a POST of a JSON object, whose fields are the parameters below."""

import mimetypes
from collections.abc import Callable
from typing import Annotated, Any, Literal

from flask import Flask, Response, jsonify, request
from pydantic import ConfigDict, Field, ValidationError, validate_call

from compdb.corpus import Corpus
from compdb.dictionary.spelling import tidy
from compdb.errors import CompdbError, NotFoundError, UsageError
from compdb.web import downloading, evidence, overview, steps, tasks
from compdb.web.desk import Desk
from compdb.web.filters import Filters
from compdb.web.guard import HEADERS
from compdb.web.rows import Name, rows_for
from compdb.web.snapshots import Id
from compdb.web.uploads import Side

Count = Annotated[int, Field(ge=1, le=500)]
Size = Annotated[int, Field(ge=0)]
Typed = Annotated[str, Field(max_length=1_000)]
RowKey = Annotated[str, Field(pattern=r"^[ce][0-9]{1,19}$")]
Endpoint = Callable[[Callable[..., Any]], None]

_MOST_RECORDS = 500


def create_app(desk: Desk) -> Flask:
    # The Windows registry may call these plain text, which no browser runs.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = Flask(__name__)

    def endpoint(function: Callable[..., Any]) -> None:
        checked = validate_call(config=ConfigDict(arbitrary_types_allowed=True))(function)

        def answer() -> Response:
            # A piece of a file is the body itself, and its fields are in the address.
            is_file = request.mimetype == "application/octet-stream"
            fields = {**request.args, "piece": request.data} if is_file else request.get_json()
            if not isinstance(fields, dict):
                raise UsageError("The request must be a JSON object.")
            with desk.corpus() as corpus:
                return jsonify(checked(corpus, **fields))

        app.add_url_rule(f"/api/{function.__name__}", function.__name__, answer, methods=["POST"])

    for add_endpoints in (_for_terms, _for_history, _for_files):
        add_endpoints(endpoint, desk)

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(HEADERS)
        return response

    @app.errorhandler(CompdbError)
    def explain(error: CompdbError) -> Any:
        return {"error": desk.address.advise(str(error))}, 400 if isinstance(
            error, UsageError
        ) else 503

    @app.errorhandler(ValidationError)
    def refuse(error: ValidationError) -> Any:
        first = error.errors()[0]
        return {"error": f"Wrong {'.'.join(map(str, first['loc'][-1:]))}: {first['msg']}."}, 400

    return app


def _for_terms(endpoint: Endpoint, desk: Desk) -> None:
    @endpoint
    def setting(corpus: Corpus) -> Any:
        return desk.setting(corpus.store())

    @endpoint
    def pulse(corpus: Corpus) -> Any:
        return desk.pulse(corpus.store())

    @endpoint
    def rows(corpus: Corpus, filters: Filters, limit: Count, skip: list[RowKey]) -> Any:
        return desk.lister.page(corpus.store(), filters, limit, skip)

    @endpoint
    def counts(corpus: Corpus, filters: Filters) -> Any:
        return desk.lister.counts(corpus.store(), filters)

    @endpoint
    def refreshed(corpus: Corpus, names: list[Name]) -> Any:
        return rows_for(corpus.store(), names)

    @endpoint
    def spelled(corpus: Corpus, spelling: Typed) -> Any:
        return desk.lister.spelled(corpus.store(), spelling)

    @endpoint
    def with_word(corpus: Corpus, word: Typed, filters: Filters) -> Any:
        return desk.lister.with_word(corpus.store(), word, filters)

    @endpoint
    def details(
        corpus: Corpus, names: list[Name], sentences: Count, filters: Filters, to: list[Typed]
    ) -> Any:
        store = corpus.store()
        return evidence.evidence_for(store, names, sentences, filters.contents(store), to)

    @endpoint
    def save(corpus: Corpus, step: steps.Step) -> Any:
        answer = steps.take(corpus, step)
        desk.learner.ask()
        return answer

    @endpoint
    def summary(corpus: Corpus, filters: Filters) -> Any:
        return overview.overview(corpus.store(), desk.lister, filters)

    @endpoint
    def export(corpus: Corpus, filters: Filters, wish: downloading.Wish) -> Any:
        return downloading.download(corpus.store(), desk.lister, filters, wish)


def _for_history(endpoint: Endpoint, desk: Desk) -> None:
    @endpoint
    def operations(corpus: Corpus, limit: Id) -> Any:
        return corpus.history(limit=limit)

    @endpoint
    def story(corpus: Corpus, term: Typed | None = None, operation: Id | None = None) -> Any:
        records = corpus.history(term, operation=operation)
        return {"records": records[:_MOST_RECORDS], "total": len(records)}

    @endpoint
    def revert(corpus: Corpus, operation: Id, dry_run: bool) -> Any:
        report = corpus.revert(operation, by=desk.by, dry_run=dry_run)
        desk.learner.ask()
        return report


def _for_files(endpoint: Endpoint, desk: Desk) -> None:
    uploads = desk.uploads

    @endpoint
    def begin_drop(_: Corpus, sizes: list[Size]) -> Any:
        return uploads.begin(sizes)

    @endpoint
    def upload(_: Corpus, drop: Typed, side: Side, name: Typed, offset: Size, piece: bytes) -> Any:
        uploads.append(drop, side, name, offset, piece)

    @endpoint
    def discard_drop(_: Corpus, drop: Typed) -> Any:
        uploads.discard(drop)

    @endpoint
    def ingest(corpus: Corpus, drop: Typed, job: Typed, to: Typed | None = None) -> Any:
        corpus.store().require("owner")
        if not (label := tidy(job)):
            raise UsageError("Name the job.")
        return desk.start(
            "ingest", lambda own, task: tasks.ingest(own, task, uploads, drop, label, to, desk.by)
        )

    @endpoint
    def check(_: Corpus, drop: Typed, to: Typed | None = None) -> Any:
        if not uploads.folder(drop, "source").exists():
            raise NotFoundError("There is no file to check. Drop one.")
        state = desk.start("check", lambda own, task: tasks.check(own, task, uploads, drop, to))
        if desk.checked_drop != drop:
            uploads.discard(desk.checked_drop)
        desk.checked_drop = drop
        return state

    @endpoint
    def check_report(corpus: Corpus, drop: Typed, to: Typed | None = None) -> Any:
        return tasks.check_report(corpus, uploads, drop, to)

    @endpoint
    def task(_: Corpus, kind: Literal["ingest", "check"]) -> Any:
        return desk.tasks[kind].state if kind in desk.tasks else None
