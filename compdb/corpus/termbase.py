"""The methods of `Corpus` for open conflicts, and for looking words up in any language."""

from compdb.corpus.connected import Connected
from compdb.database.browsing import Record


class Termbase(Connected):
    """Keeps the dictionary in step with the files and corpora that it draws on."""

    def conflicts(self, *terms: str) -> list[Record]:
        """What imports said against these entries, or against any, and nobody has settled."""
        from compdb.dictionary.conflicts import open_conflicts

        return open_conflicts(self.store(), terms)

    def settle(self, *terms: str, take: bool = False, by: str | None = None) -> list[Record]:
        """Close the terms' conflicts, or all: keep what is stored, or `take` the files' side."""
        from compdb.dictionary.conflicts import settle

        return settle(self._for_deciding(), terms, take=take, by=by)

    def terms_translated_as(self, translation: str, language: str | None = None) -> list[Record]:
        """The rows of `compdb.translations` that have these words, in any capitals."""
        return self.store().records("terms_translated_as", words=translation, language=language)
