"""Everything that the review page reads, in one object."""

from collections.abc import Sequence

from compdb.database.browsing import Record
from compdb.dictionary.intents import Name
from compdb.review.downloading import Choices, Download, download
from compdb.review.evidence import evidence_for
from compdb.review.filters import Filters
from compdb.review.listing import Lister
from compdb.review.overview import overview
from compdb.review.rows import rows_for
from compdb.review.translating import target_tags


class Review(Lister):
    """The list of terms with its counts, their evidence, and the overview. It changes nothing."""

    def rows(self, names: Sequence[Name]) -> list[Record]:
        return rows_for(self.store, names)

    def evidence(
        self, names: list[Name], sentences: int, filters: Filters, to: list[str]
    ) -> list[Record]:
        return evidence_for(self.store, names, sentences, filters.contents(self.store), to)

    def overview(self, filters: Filters) -> Record:
        return overview(self.store, self, filters)

    def download(self, filters: Filters, choices: Choices) -> Download:
        return download(self, filters, choices)

    def target_languages(self) -> list[str]:
        return target_tags(self.store)
