"""The methods of `Corpus` that look things up."""

from __future__ import annotations

from typing import Any

from compdb.corpus.connected import Connected
from compdb.database import browsing
from compdb.database.browsing import Record
from compdb.database.postgres import list_corpora
from compdb.database.rights import Login


class Queries(Connected):
    """Look-ups and users' own SQL."""

    def status(self) -> Record:
        """What is stored, and whether a rescore is due."""
        store = self.store()
        pairs = {row.language: row.pairs for row in store.rows("memories")}
        return store.records("status")[0] | {
            "pairs": pairs,
            "follows": store.records("followed_corpora"),
        }

    def exists(self) -> bool:
        return self._if_it_exists() is not None

    def corpora(self) -> list[str]:
        """The names of all corpora on this one's server that the login can open."""
        return list_corpora(self.address)

    def login(self) -> Login:
        """Whether this connection is the corpus's "owner", its "editor" or its "reader"."""
        return self.store().login

    def change_marks(self) -> Record:
        """A cheap status for polling. `edition` changes with the text, `stamp` with each
        operation, and `run` with each rescore."""
        return self.store().records("change_marks")[0]

    def lookup(self, term: str) -> Record | None:
        """A term's row of `candidates`, by any spelling; None if it is unknown."""
        return browsing.lookup(self.store(), term)

    def sql(self, query: str, parameters: Any = None) -> list[Record]:
        """Run a query, with psycopg's `%s` parameters. The schema name `compdb` may be left out."""
        store = self.store()
        try:
            return browsing.run_query(store, query, parameters)
        finally:
            if store.is_idle:
                store.run("close_public_schemas")
