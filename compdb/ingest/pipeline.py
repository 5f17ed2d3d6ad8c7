"""Counts texts: workers tag the next batches while the writer stores the last."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import AbstractContextManager, nullcontext
from itertools import chain, islice

from compdb.analysis.pipelines import analyser_version
from compdb.errors import CompdbError
from compdb.ingest import workers
from compdb.ingest.batches import Part, Text, batches
from compdb.ingest.stored_text import known_sentences
from compdb.ingest.workers import Analysed
from compdb.ingest.writer import Writer
from compdb.store.connection import Store

_BATCHES_WORTH_WORKERS = 3


def count_texts(
    store: Store,
    texts: Iterable[Text],
    jobs: int | None,
    scheduler: str | None,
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
    with (
        _executor(len(first), jobs, scheduler) as (executor, width),
        Writer(store, settle) as writer,
    ):

        def write_oldest() -> None:
            batch, future = running.popleft()
            writer.write(batch, future.result())

        try:
            for batch in chain(first, upcoming):
                ids = [id_ for part in batch for id_ in part.ids]
                known = known_sentences(store, ids)
                given = (line.sentence for part in batch for line in part.lines)
                sentences = [known.get(id_, new) for id_, new in zip(ids, given, strict=True)]
                if raw := {sentence for sentence in sentences if isinstance(sentence, str)}:
                    analyser = analyser or _claim_analyser(store)
                    tagged += len(raw)
                marks = [line.marks for part in batch for line in part.lines]
                future = executor.submit(workers.analyse, sentences, marks, pipeline, analyser)
                running.append((batch, future))
                while len(running) > 2 * width:
                    write_oldest()
            while running:
                write_oldest()
        except (BrokenExecutor, CancelledError) as error:
            raise workers.workers_died() from error
    store.run("flush_word_indexes")
    if len(first) == _BATCHES_WORTH_WORKERS:
        store.run("analyse_counts")
    return tagged


def _executor(
    batch_count: int, jobs: int | None, scheduler: str | None
) -> AbstractContextManager[tuple[Executor, int]]:
    if scheduler:
        return workers.dask_workers(scheduler)
    if batch_count < _BATCHES_WORTH_WORKERS or jobs == 1:
        return nullcontext((workers.InThisProcess(), 0))
    return workers.local_workers(jobs or workers.all_cores())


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
