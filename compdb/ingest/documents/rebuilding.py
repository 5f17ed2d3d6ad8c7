"""`compdb rebuild`: a new analysis of the stored text, which readers see all at once."""

from collections.abc import Iterator
from functools import partial

from compdb.database.connection import Store
from compdb.ingest.counting.batches import Text
from compdb.ingest.counting.markup import settle_markup
from compdb.ingest.counting.pipeline import count_texts
from compdb.ingest.lines import Line, pack_markup, split_again, with_markup
from compdb.ingest.reports import Progress
from compdb.runtime.workers import start_workers
from compdb.suggest.storing import rebuild_pairs
from compdb.text.analysis.sentences import Sentence

_PAGE_SENTENCES = 3000


def _old_lines(store: Store, content: int) -> Iterator[Line]:
    after = -1
    while rows := store.rows("old_sentences", content=content, after=after, rows=_PAGE_SENTENCES):
        after = rows[-1].position
        yield from (Line.of(row.position, Sentence(*row[3:]), *row[1:3]) for row in rows)


def _new_lines(
    store: Store, content: int, is_pretagged: bool, markup: bytes | None = None
) -> Iterator[Line]:
    lines = _old_lines(store, content)
    lines = lines if markup is None else with_markup(lines, markup)
    return lines if is_pretagged else split_again(lines, store.language)


def _update_markup(store: Store, content: int, is_pretagged: bool) -> None:
    """Fit the markup of the content's documents to its new lines."""
    for old in store.rows("markups_of", content=content):
        markup = pack_markup(_new_lines(store, content, is_pretagged, old.markup))
        if markup != old.markup:
            store.run("set_markup", ids=old.ids, markup=markup)
            if old.is_counted:
                store.run("set_markup_digest", content=content, markup=markup)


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

            def advance(words: int) -> None:
                nonlocal done
                done = min(done + words, total)
                if progress and total:
                    progress(done, total)

            texts = (Text(partial(_new_lines, store, *each[:2]), each.id) for each in contents)
            count_texts(store, texts, workers, advance=advance)
            advance(total)
            for content in contents:
                _update_markup(store, content.id, content.pretagged)
            settle_markup(store, [content.id for content in contents])
            store.run("plan_in_bulk")
            store.run("restore_dates")
            rebuild_pairs(store)
        # Apart, so that no decision waits for the analysis.
        store.run("doubt_all_entries")
