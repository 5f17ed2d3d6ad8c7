"""The methods of `Corpus` that look things up."""

from __future__ import annotations

from typing import Any

from compdb.corpus.connected import Connected
from compdb.database import browsing
from compdb.database.browsing import Record


class Queries(Connected):
    """Look-ups and users' own SQL."""

    def status(self) -> Record:
        store = self.store()
        pairs = {row.language: row.pairs for row in store.rows("memories")}
        return store.records("status")[0] | {"pairs": pairs}

    def lookup(self, term: str) -> Record | None:
        return browsing.lookup(self.store(), term)

    def sql(self, query: str, parameters: Any = None) -> list[Record]:
        """Run a query, with psycopg's `%s` parameters. The schema name `compdb` may be left out."""
        store = self.store()
        try:
            return browsing.run_query(store, query, parameters)
        finally:
            if store.is_idle:
                store.run("close_public_schemas")
