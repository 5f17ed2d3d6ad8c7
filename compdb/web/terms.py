"""The routes of the list of terms, and of changes to their entries."""

from typing import Annotated, Any

from pydantic import Field

from compdb.web import evidence, overview, steps
from compdb.web.filters import Filters
from compdb.web.listing import Lister
from compdb.web.routing import Call, Count, Routes, Typed
from compdb.web.rows import Name, rows_for

RowKey = Annotated[str, Field(pattern=r"^[ce][0-9]{1,19}$")]

routes = Routes()


@routes.post
def rows(call: Call, filters: Filters, limit: Count, skip: list[RowKey]) -> Any:
    return call.served.shared(Lister).page(call.corpus.store(), filters, limit, skip)


@routes.post
def counts(call: Call, filters: Filters) -> Any:
    return call.served.shared(Lister).counts(call.corpus.store(), filters)


@routes.post
def refreshed(call: Call, names: list[Name]) -> Any:
    return rows_for(call.corpus.store(), names)


@routes.post
def spelled(call: Call, spelling: Typed) -> Any:
    return call.served.shared(Lister).spelled(call.corpus.store(), spelling)


@routes.post
def with_word(call: Call, word: Typed, filters: Filters) -> Any:
    return call.served.shared(Lister).with_word(call.corpus.store(), word, filters)


@routes.post
def details(
    call: Call, names: list[Name], sentences: Count, filters: Filters, to: list[Typed]
) -> Any:
    store = call.corpus.store()
    return evidence.evidence_for(store, names, sentences, filters.contents(store), to)


@routes.post
def save(call: Call, step: steps.Step) -> Any:
    answer = steps.take(call.corpus, step)
    call.served.rescorer.request()
    return answer


@routes.post
def summary(call: Call, filters: Filters) -> Any:
    return overview.overview(call.corpus.store(), call.served.shared(Lister), filters)
