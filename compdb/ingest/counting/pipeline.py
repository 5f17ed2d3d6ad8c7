"""Counts texts: workers tag the next round of batches while the last one is counted and stored."""

from collections.abc import Callable, Iterable
from itertools import chain, islice

from compdb.database.connection import Store
from compdb.ingest.counting.batches import batches, rounds
from compdb.ingest.counting.lanes import lanes_for
from compdb.ingest.counting.tagging import Round, Tagging
from compdb.ingest.counting.writer import Hook, SomeText, Writer
from compdb.runtime.workers import HERE, Workers

_BATCHES_WORTH_WORKERS = 3
# A common n-gram is written once a round, so long rounds save work. They cost memory, and a kill
# loses two of them.
_ROUND_BATCHES_FOR_EACH_WORKER = 6
_MOST_ROUND_BATCHES = 128


def count_texts(
    store: Store,
    texts: Iterable[SomeText],
    workers: Workers,
    *,
    begin: Hook[SomeText] = lambda _: None,
    finish: Hook[SomeText] = lambda _: None,
    advance: Callable[[int], None] = lambda _: None,
) -> int:
    """Gives the number of sentences that had to be tagged. Hold the writer lock.

    Texts are committed in waves, or all in the caller's transaction if one is open. In each wave's
    transaction, `begin` may set the `content` of texts before they are counted, and `finish` comes
    last. `advance` is told roughly how many more words are done.
    """
    upcoming = batches(texts)
    first = list(islice(upcoming, _BATCHES_WORTH_WORKERS))
    if not first:
        return 0
    is_long = len(first) == _BATCHES_WORTH_WORKERS
    if not is_long and workers.is_local:
        workers = HERE
    size = min(_ROUND_BATCHES_FOR_EACH_WORKER * workers.width, _MOST_ROUND_BATCHES)
    tagging, current = Tagging(store, workers), Round()
    with lanes_for(store, workers) as lanes, Writer(store, workers, lanes, begin, finish) as writer:
        for round_ in chain(rounds(chain(first, upcoming), size), [[]]):
            following = tagging.start(round_, current)
            if current.batches:
                words = sum(part.words for part in chain(*current.batches))
                writer.begin(current)
                current.await_tags()
                advance(words // 2)  # the other half of the work is to store them
                current.share_tags_with(following)
                writer.write(current)
                advance(words - words // 2)
            current = following
    store.run("flush_word_indexes")
    if is_long:
        store.run("analyse_counts")
    return tagging.tagged
