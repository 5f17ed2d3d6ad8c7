"""The pairs that a file brings, and those that its document keeps from earlier translations."""

from collections import Counter
from collections.abc import Iterator, Sequence

from compdb.database.connection import Store
from compdb.ingest.documents.editing import with_pairs
from compdb.ingest.planning.records import Document, File
from compdb.ingest.reading.fetching import PreparedFile
from compdb.notices import quoted
from compdb.suggest import storing
from compdb.suggest.model.indexing import pair_id
from compdb.text.aligning.pairs import Pair
from compdb.text.analysis.sentences import sentence_id, split_block

_LEAST_PAIRS_KEPT = 0.9


class FilePairs:
    """The pairs of a file that takes the place of the documents `earlier`, if of any.

    What was given with --translation, and is not given again, stays while its sentences do.
    """

    def __init__(
        self, store: Store, file: File, prepared: PreparedFile, earlier: Sequence[Document]
    ) -> None:
        self._store, self._file, self._prepared, self._earlier = store, file, prepared, earlier
        self._dropped = Counter[str]()
        self.digests = {
            language: digest if stored.file_digest == file.digest else ""
            for stored in earlier
            for language, digest in stored.translations.items()
        } | file.translations

    def equal_those_of(self, stored: Document) -> bool:
        (held,) = self._store.columns("pair_ids_of", document=stored.id)
        return set(map(pair_id, self._pairs())) == set(held.tolist())

    def store_for(self, document: int) -> dict[str, int]:
        """Gives how many it now has in each language."""
        return storing.set_pairs(self._store, document, self._pairs()).pairs

    def notes(self) -> list[str]:
        """On the pairs that `store_for` had to drop."""
        return [
            f"{number:,} of its pairs in {language} left with the sentences that changed. To align "
            f"it anew: `compdb ingest {quoted(self._file.path)} --translation {language}=PATH`"
            for language, number in self._dropped.items()
        ]

    def _pairs(self) -> Iterator[Pair]:
        self._dropped.clear()
        # Fetch them all first: they are read page by page from the table that is about to change.
        yield from list(self._inherited())
        yield from self._prepared.pairs

    def _inherited(self) -> Iterator[Pair]:
        if not self.digests.keys() - self._file.translations.keys():
            return
        language = self._store.language
        present = {sentence_id(line.text) for line in self._prepared.lines}
        for stored in self._earlier:
            languages = stored.translations.keys() - self._file.translations.keys()
            for pair in storing.pairs_of(self._store, stored.id) if languages else ():
                if pair.language not in languages:
                    continue
                is_same = stored.file_digest == self._file.digest
                ids = map(sentence_id, split_block(pair.source, language))
                if is_same or present.issuperset(ids):
                    yield pair
                else:
                    self._dropped[pair.language] += 1


def missing_pairs(store: Store, stored: Document, prepared: PreparedFile) -> str | None:
    """Says so if a file has far fewer pairs than a stored memory, as a partial export has."""
    if not with_pairs(store, [stored.id]):
        return None
    distinct = {hash(pair): pair.language for pair in prepared.pairs}
    counts = Counter(distinct.values())
    for language, had in storing.pair_counts(store, [stored.id])[stored.id].items():
        least = max(min(had * _LEAST_PAIRS_KEPT, had - 1), 1)
        if counts[language] < least and language not in stored.translations:
            return f"{counts[language]:,} pairs in {language} instead of {had:,}"
    return None
