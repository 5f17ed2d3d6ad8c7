"""The methods of `Corpus` that show terms in their sentences and translations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from compdb.corpus.connected import Connected
from compdb.store import browsing
from compdb.store.browsing import Record

if TYPE_CHECKING:
    pass


class Translating(Connected):
    def contexts(self, term: str, n: int | None = 20) -> list[Record]:
        """The sentences of a term and its variants: `path, before, match, after`."""
        store = self.store()
        return browsing.sentences_with(store, browsing.require_term(store, term), n)
