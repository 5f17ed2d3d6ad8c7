"""The routes of the history."""

from compdb.accounts.access import Right
from compdb.corpus.history import RevertReport
from compdb.database.browsing import Record
from compdb.dictionary.intents import Id
from compdb.web.routing import Call, Routes, Typed

_MOST_RECORDS = 500

routes = Routes()


@routes.post(Right.READ)
def operations(call: Call, limit: Id) -> list[Record]:
    """The latest operations."""
    return call.corpus.history(limit=limit)


@routes.post(Right.READ)
def changes(call: Call, term: Typed | None = None, operation: Id | None = None) -> Record:
    """The first changes to one term or by one operation, and their number."""
    records = call.corpus.history(term, operation=operation)
    return {"records": records[:_MOST_RECORDS], "total": len(records)}


@routes.post(Right.DECIDE)
def revert(call: Call, operation: Id, dry_run: bool) -> RevertReport:
    """Take an operation back, or say what that would do."""
    if not call.may(Right.MANAGE):
        target = call.corpus.revert(operation, dry_run=True).target
        if not target["entries"]:  # it is about the documents
            call.require(Right.MANAGE)
    report = call.corpus.revert(operation, dry_run=dry_run)
    call.served.rescorer.request()
    return report
