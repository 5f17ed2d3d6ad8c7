"""`compdb rebuild`: a new analysis of the stored text, which readers see all at once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Self

from compdb.database.connection import Store
from compdb.ingest.counting.markup import settle_markup
from compdb.ingest.counting.pipeline import count_texts
from compdb.ingest.lines import Line, pack_markup, split_again, with_markup
from compdb.ingest.reports import Progress
from compdb.runtime.workers import start_workers
from compdb.suggest.storing import rebuild_pairs
from compdb.text.analysis.sentences import Sentence

_PAGE_SENTENCES = 3000


@dataclass
class _StoredText:
    """See `compdb.ingest.counting.batches.Text`."""

    store: Store
    content: Any
    tell: Callable[[int], None]

    def lines(self) -> Iterator[Line]:
        return self._anew(self._old_lines())

    def _old_lines(self) -> Iterator[Line]:
        after, values = -1, {"content": self.content.id, "rows": _PAGE_SENTENCES}
        while rows := self.store.rows("old_sentences", after=after, **values):
            after = rows[-1].position
            yield from (Line.of(row.position, Sentence(*row[3:]), *row[1:3]) for row in rows)

    def _anew(self, lines: Iterator[Line]) -> Iterator[Line]:
        return lines if self.content.pretagged else split_again(lines)

    def advanced(self, words: int) -> None:
        self.tell(words)

    @classmethod
    def begin(cls, texts: list[Self]) -> list[int | None]:
        return [text.content.id for text in texts]

    def finish(self, words: int, reused: list[int], sentences: int) -> None:
        """The documents' markup follows the new lines."""
        for old in self.store.rows("markups_of", content=self.content.id):
            markup = pack_markup(self._anew(with_markup(self._old_lines(), old.markup)))
            if markup != old.markup:
                self.store.run("set_markup", ids=old.ids, markup=markup)
                if old.is_counted:
                    self.store.run("set_markup_digest", content=self.content.id, markup=markup)

    def committed(self) -> None:
        """The whole rebuild is committed at once."""


def rebuild(
    store: Store, jobs: int | None, scheduler: str | None, progress: Progress | None
) -> None:
    """Ids, `first_seen` and decisions stay, and no operation is recorded."""
    with store.writing(), start_workers(jobs, scheduler) as workers:
        with store.transaction():
            contents = store.rows("list_contents")
            store.run("set_text_aside")
            store.run("set_analyser", analyser=None)
            done, total = 0, sum(content.words + 1 for content in contents)

            def tell(words: int) -> None:
                nonlocal done
                done = min(done + words, total)
                if progress and total:
                    progress(done, total)

            count_texts(store, (_StoredText(store, each, tell) for each in contents), workers)
            tell(total)
            settle_markup(store, [content.id for content in contents])
            store.run("plan_in_bulk")
            store.run("restore_dates")
            rebuild_pairs(store)
        # Apart, so that no decision waits for the analysis.
        store.run("doubt_all_entries")
