"""The routes of the conflicts that imports have left open."""

from compdb.accounts.access import Right
from compdb.database.browsing import Record
from compdb.dictionary.intents import Text
from compdb.errors import ConflictError
from compdb.web.routing import Call, Routes

_MOST_TERMS = 1_000

routes = Routes()


@routes.post(Right.READ)
def import_conflicts(call: Call) -> Record:
    """The first `terms` that have open conflicts, each with those, and the `total` of terms."""
    by_term: dict[str, list[Record]] = {}
    for conflict in call.corpus.conflicts():
        by_term.setdefault(conflict["term"], []).append(conflict)
    terms = [{"term": term, "conflicts": own} for term, own in by_term.items()]
    return {"terms": terms[:_MOST_TERMS], "total": len(terms)}


@routes.post(Right.DECIDE)
def settle(call: Call, term: Text, seen: list[Record], take: bool) -> None:
    """Keep the entry as it is, or `take` what the files say. `seen` are its conflicts as shown."""
    if not seen or call.corpus.conflicts(term) != seen:
        raise ConflictError(f"“{term}” has changed meanwhile, and nothing was done. Look again.")
    call.corpus.settle(term, take=take)
    call.served.rescorer.request()
