"""The pairs that a file brings, and those that its document keeps from earlier translations."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from compdb.database.connection import Store
from compdb.ingest.documents.editing import with_pairs
from compdb.ingest.reading.fetching import Prepared
from compdb.ingest.sources import Source
from compdb.notices import quoted
from compdb.suggest import storing
from compdb.suggest.model.indexing import pair_id
from compdb.text.aligning.pairs import Pair
from compdb.text.analysis.sentences import sentence_id, split_block


class Translated:
    """The pairs of a file that takes the place of the documents `earlier`, if of any.

    What was given with --translation, and is not given again, stays while its sentences do.
    """

    def __init__(
        self, store: Store, source: Source, prepared: Prepared, earlier: Sequence[Any]
    ) -> None:
        self._store, self._source, self._prepared, self._earlier = store, source, prepared, earlier
        self._dropped = Counter[str]()
        self.digests = {
            language: digest if stored.file_digest == source.digest else ""
            for stored in earlier
            for language, digest in stored.translations.items()
        } | source.translations

    def differ_from(self, stored: Any) -> bool:
        (held,) = self._store.columns("pair_ids_of", document=stored.id)
        return set(map(pair_id, self._pairs())) != set(held.tolist())

    def store_for(self, document: int) -> dict[str, int]:
        """Gives how many it now has in each language."""
        return storing.set_pairs(self._store, document, self._pairs()).pairs

    def notes(self) -> list[str]:
        """On what the last look at the pairs left out."""
        return [
            f"{number:,} of its pairs in {language} left with the sentences that changed. To align "
            f"it anew: `compdb ingest {quoted(self._source.path)} --translation {language}=PATH`"
            for language, number in self._dropped.items()
        ]

    def _pairs(self) -> Iterator[Pair]:
        self._dropped.clear()
        # Read whole, because storing pairs changes the pages that they are read by.
        yield from list(self._carried_over())
        yield from self._prepared.pairs

    def _carried_over(self) -> Iterator[Pair]:
        if not self.digests.keys() - self._source.translations.keys():
            return
        present = {sentence_id(line.text) for line in self._prepared.lines}
        for stored in self._earlier:
            languages = stored.translations.keys() - self._source.translations.keys()
            for pair in storing.pairs_of(self._store, stored.id) if languages else ():
                if pair.language not in languages:
                    continue
                is_same = stored.file_digest == self._source.digest
                if is_same or present.issuperset(map(sentence_id, split_block(pair.source))):
                    yield pair
                else:
                    self._dropped[pair.language] += 1


def is_another_memory(store: Store, stored: Any, prepared: Prepared) -> bool:
    """Whether a file lacks all the languages of a document's own pairs, as the next job may."""
    if not with_pairs(store, [stored.id]):
        return False
    own = storing.pair_counts(store, [stored.id])[stored.id].keys() - stored.translations.keys()
    return bool(own) and not any(pair.language in own for pair in prepared.pairs)
