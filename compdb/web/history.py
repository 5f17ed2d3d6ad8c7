"""The routes of the history."""

from typing import Any

from compdb.web.routing import Call, Routes, Typed
from compdb.web.snapshots import Id

_MOST_RECORDS = 500

routes = Routes()


@routes.post
def operations(call: Call, limit: Id) -> Any:
    return call.corpus.history(limit=limit)


@routes.post
def story(call: Call, term: Typed | None = None, operation: Id | None = None) -> Any:
    records = call.corpus.history(term, operation=operation)
    return {"records": records[:_MOST_RECORDS], "total": len(records)}


@routes.post
def revert(call: Call, operation: Id, dry_run: bool) -> Any:
    report = call.corpus.revert(operation, by=call.actor, dry_run=dry_run)
    call.served.rescorer.request()
    return report
