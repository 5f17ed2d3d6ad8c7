"""The routes of the list of terms, and of changes to their entries."""

from typing import Annotated

from pydantic import Field

from compdb.accounts.access import Right
from compdb.database.browsing import Record
from compdb.dictionary.intents import Name, Step, StepReport
from compdb.review.cache import ReviewCache
from compdb.review.filters import Filters
from compdb.review.reviewing import Review
from compdb.web.routing import Call, Count, Routes, Typed

RowKey = Annotated[str, Field(pattern=r"^[ce][0-9]{1,19}$")]
FindingId = Annotated[str, Field(pattern=r"^[0-9a-f]{12}$")]  # never the path of a report

routes = Routes()


def review_of(call: Call) -> Review:
    return call.corpus.review(call.served.shared(ReviewCache))


@routes.post(Right.READ)
def rows(call: Call, filters: Filters, limit: Count, skip: list[RowKey]) -> Record:
    """The next rows of the list, leaving out those whose keys are in `skip`."""
    return review_of(call).page(filters, limit, skip)


@routes.post(Right.READ)
def counts(call: Call, filters: Filters) -> Record:
    """How many terms of each status pass the filters."""
    return review_of(call).counts(filters)


@routes.post(Right.READ)
def refreshed(call: Call, names: list[Name]) -> list[Record]:
    """The present rows of some terms."""
    return review_of(call).rows(names)


@routes.post(Right.READ)
def spelled(call: Call, spelling: Typed) -> Record:
    """The row of a typed term, and similar terms."""
    return review_of(call).spelled(spelling)


@routes.post(Right.READ)
def with_word(call: Call, word: Typed, filters: Filters) -> Record:
    """The undecided terms that have a word."""
    return review_of(call).with_word(word, filters)


@routes.post(Right.READ)
def details(
    call: Call, names: list[Name], sentences: Count, filters: Filters, to: list[Typed]
) -> list[Record]:
    """Each term's sentences, suggestions, overlapping terms and reasons for its score."""
    return review_of(call).evidence(names, sentences, filters, to)


@routes.post(Right.READ)
def summary(call: Call, filters: Filters) -> Record:
    """The overview's figures."""
    return review_of(call).overview(filters)


@routes.post(Right.DECIDE)
def save(
    call: Call, step: Step, dismiss: tuple[FindingId, ...] = (), recall: tuple[FindingId, ...] = ()
) -> StepReport:
    """Apply one action of the reviewer. It may also dismiss findings, or bring them back."""
    report = call.corpus.apply(step)
    if dismiss:
        call.corpus.dismiss(*dismiss)
    if recall:
        call.corpus.dismiss(*recall, undo=True)
    call.served.rescorer.request()
    return report
