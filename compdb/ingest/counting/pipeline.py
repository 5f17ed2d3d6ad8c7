"""Counts texts: workers tag the next round of batches while the last one is counted and stored."""

from collections.abc import Callable, Iterable
from itertools import chain, islice

from compdb.database.connection import Store
from compdb.ingest.counting.batches import Text, batches, rounds
from compdb.ingest.counting.lanes import lanes_for
from compdb.ingest.counting.tagging import Round, Tagging
from compdb.ingest.counting.writer import Writer
from compdb.runtime.workers import HERE, Workers

_BATCHES_WORTH_WORKERS = 3
# A common n-gram is written once a round, so long rounds save work. They cost memory, and a kill
# loses two of them.
_ROUND_BATCHES_FOR_EACH_WORKER = 4
_MOST_ROUND_BATCHES = 128


def count_texts(
    store: Store,
    texts: Iterable[Text],
    workers: Workers,
    settle: Callable[[], None] | None = None,
) -> int:
    """Gives the number of sentences that had to be tagged. `settle` ends each transaction.

    Call this with the writer lock held. Within a transaction, all is written in that one.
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
    with lanes_for(store, workers) as lanes, Writer(store, workers, lanes, settle) as writer:
        for round_ in chain(rounds(chain(first, upcoming), size), [[]]):
            following = tagging.start(round_, current)
            if current.batches:
                current.await_tags()
                current.lend_to(following)
                writer.write(current)
                for part in chain.from_iterable(current.batches):
                    part.text.advanced(part.words - part.words // 2)
            current = following
    store.run("flush_word_indexes")
    if is_long:
        store.run("analyse_counts")
    return tagging.tagged
