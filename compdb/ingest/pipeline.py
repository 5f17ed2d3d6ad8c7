"""Counts texts: workers tag the next batches while the writer stores the last."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from itertools import chain, islice

from compdb.analysis.pipelines import analyser_version
from compdb.errors import CompdbError
from compdb.ingest.batches import Part, Text, batches
from compdb.ingest.stored_text import known_sentences
from compdb.ingest.workers import Analysed, analyse
from compdb.ingest.writer import Writer
from compdb.store.connection import Store
from compdb.workers import HERE, Workers

_BATCHES_WORTH_WORKERS = 3


def count_texts(
    store: Store,
    texts: Iterable[Text],
    workers: Workers,
    settle: Callable[[], None] | None = None,
) -> int:
    """Gives the number of sentences that had to be tagged. `settle` ends each transaction.

    Call this with the writer lock held.
    """
    upcoming = batches(texts)
    first = list(islice(upcoming, _BATCHES_WORTH_WORKERS))
    if not first:
        return 0
    pipeline, analyser, tagged = store.row("corpus").pipeline, None, 0
    running: deque[tuple[list[Part], Future[Analysed]]] = deque()
    if len(first) < _BATCHES_WORTH_WORKERS and workers.is_local:
        workers = HERE
    with Writer(store, settle) as writer:

        def write_oldest() -> None:
            batch, future = running.popleft()
            writer.write(batch, future.result())

        for batch in chain(first, upcoming):
            ids = [id_ for part in batch for id_ in part.ids]
            known = known_sentences(store, ids)
            given = (line.sentence for part in batch for line in part.lines)
            sentences = [known.get(id_, new) for id_, new in zip(ids, given, strict=True)]
            if raw := {sentence for sentence in sentences if isinstance(sentence, str)}:
                analyser = analyser or _claim_analyser(store)
                tagged += len(raw)
            marks = [line.marks for part in batch for line in part.lines]
            future = workers.submit(analyse, sentences, marks, pipeline, analyser)
            running.append((batch, future))
            while len(running) > 2 * workers.width:
                write_oldest()
        while running:
            write_oldest()
    store.run("flush_word_indexes")
    if len(first) == _BATCHES_WORTH_WORKERS:
        store.run("analyse_counts")
    return tagged


def _claim_analyser(store: Store) -> str:
    corpus = store.row("corpus")
    installed = analyser_version(corpus.pipeline)
    if corpus.analyser is None:
        store.run("set_analyser", analyser=installed)
    elif corpus.analyser != installed:
        raise CompdbError(
            f"This corpus was analysed with {corpus.analyser}, but {installed} is installed, and "
            "their counts must not be mixed. Run `compdb rebuild` first."
        )
    return installed
