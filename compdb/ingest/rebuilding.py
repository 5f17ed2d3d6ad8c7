"""`compdb rebuild`: a new analysis of the stored text, which readers see all at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from compdb.ingest.job import Progress
from compdb.ingest.lines import Line, split_again
from compdb.ingest.pipeline import count_texts
from compdb.ingest.stored_text import pages_of
from compdb.store.connection import Store


@dataclass
class _StoredText:
    """See `compdb.ingest.batches.Text`."""

    store: Store
    content: int
    is_pretagged: bool
    progress: Progress | None
    position: tuple[int, int]

    def lines(self) -> Iterator[Line]:
        stored = chain.from_iterable(pages_of(self.store, self.content, "old_sentences"))
        lines = (Line(n, row.sentence, row.opens_block, row.marks) for n, row in enumerate(stored))
        return lines if self.is_pretagged else split_again(lines)

    def begin(self) -> int:
        return self.content

    def finish(self, words: int, reused: list[int], sentences: int) -> None:
        """The documents themselves stay as they are."""

    def committed(self) -> None:
        if self.progress:
            self.progress(*self.position)


def rebuild(
    store: Store, jobs: int | None, scheduler: str | None, progress: Progress | None
) -> None:
    with store.writing():
        with store.transaction():
            store.run("set_text_aside")
            store.run("set_analyser", analyser=None)
            contents = store.rows("list_contents")
            texts = (
                _StoredText(store, content.id, content.pretagged, progress, (done, len(contents)))
                for done, content in enumerate(contents, 1)
            )
            count_texts(store, texts, jobs, scheduler)
            store.run("restore_dates")
        # Apart, so that no decision waits for the analysis.
        store.run("doubt_all_entries")
