"""The methods of `Corpus` for followed corpora, open conflicts, and words in other languages."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING

from compdb.corpus.connected import Connected, flattened
from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.database.postgres import locate
from compdb.notices import log

if TYPE_CHECKING:
    from compdb.dictionary.reports import ImportReport


class Termbase(Connected):
    """Keeps the dictionary in step with the files and corpora that it draws on."""

    def follow(self, name: str) -> ImportReport:
        """Have the accepted entries of another corpus on this server too, and keep up with them."""
        from compdb.dictionary.following import follow

        address = replace(self.address, corpus=locate(corpus=name).corpus)
        with closing(Store(address)) as other:
            language = None if self._if_it_exists() else other.language
            report = follow(self._for_writing(language=language, refresh=False), other)
            for row in other.rows("followed_corpora"):
                log.info('What "%s" has from "%s" is not passed on.', name, row.corpus)
        return report

    def unfollow(self, name: str, *, keep: bool = False, by: str | None = None) -> ImportReport:
        """Stop following a corpus, and withdraw its entries unless you `keep` them."""
        from compdb.dictionary.following import unfollow

        return unfollow(self._for_writing(create=False, refresh=False), name, keep=keep, by=by)

    def conflicts(self, *terms: str) -> list[Record]:
        """What imports said against these entries, or against any, and nobody has settled."""
        from compdb.dictionary.conflicts import open_conflicts

        named = flattened(terms)
        return open_conflicts(self.store(), named) if named or not terms else []

    def settle(self, *terms: str, take: bool = False, by: str | None = None) -> list[Record]:
        """Close the terms' conflicts, or all: keep what is stored, or `take` the files' side."""
        from compdb.dictionary.conflicts import settle

        named = flattened(terms)  # an empty list names no terms, and so not all of them
        return settle(self._for_deciding(), named, take=take, by=by) if named or not terms else []

    def terms_translated_as(self, translation: str, language: str | None = None) -> list[Record]:
        """The rows of `compdb.translations` that have these words, in any capitals."""
        return self.store().records("terms_translated_as", words=translation, language=language)
