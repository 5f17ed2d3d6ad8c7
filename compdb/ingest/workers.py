"""The work that needs neither files nor database, and the executors that do it."""

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from compdb.analysis.pipelines import analyser_version, language_of
from compdb.analysis.sentences import Sentence
from compdb.counting.occurrences import Occurrences, find_occurrences
from compdb.errors import CompdbError, UsageError


class Analysed(NamedTuple):
    sentences: list[Sentence]
    occurrences: Occurrences


def analyse(
    sentences: list[str | Sentence], marks: list[bytes], pipeline: str, analyser: str | None
) -> Analysed:
    """Tag the sentences that are still raw text, and list the n-grams of all."""
    raw = list(dict.fromkeys(text for text in sentences if isinstance(text, str)))
    tagged: dict[str, Sentence] = {}
    if raw:
        from compdb.analysis.tagger import tagger

        if analyser_version(pipeline) != analyser:
            raise CompdbError(
                f"A worker has the analyser {analyser_version(pipeline)}, but the corpus has "
                f"{analyser}. Install the same compdb and model on every worker."
            )
        tagged = dict(zip(raw, tagger(pipeline).analyse(raw), strict=True))
    analysed = [tagged[item] if isinstance(item, str) else item for item in sentences]
    return Analysed(analysed, find_occurrences(analysed, language_of(pipeline), marks))


class InThisProcess(Executor):
    """For jobs too small to repay the start of a worker."""

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


def all_cores() -> int:
    from loky import cpu_count

    return cpu_count()


@contextmanager
def local_workers(jobs: int) -> Iterator[tuple[Executor, int]]:
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        jobs, initializer=_serve, initargs=(os.getpid(),), env={"OPENBLAS_NUM_THREADS": "1"}
    )
    try:
        yield pool, jobs
    finally:
        pool.shutdown(kill_workers=True)


def _serve(parent: int) -> None:
    import psutil

    def leave_with_parent() -> None:
        with suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                threading.Event().wait(1)
        os._exit(1)

    gc.set_threshold(100_000)  # millions of objects, and no cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=leave_with_parent, daemon=True).start()
    # The one writer is what everything waits for, so it goes first.
    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))


@contextmanager
def dask_workers(scheduler: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise UsageError(
            '--scheduler needs Dask. Install it with: pip install "dask[distributed]"'
        ) from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise CompdbError(
            f"No Dask scheduler answers at {scheduler}. Start one with `dask scheduler`, and give "
            "the address that it prints."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=30)
        except TimeoutError:
            raise CompdbError(
                f"The Dask cluster has no workers. Start some with `dask worker {scheduler}`."
            ) from None
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except KilledWorker as error:
            raise workers_died() from error


def workers_died() -> CompdbError:
    return CompdbError(
        "A worker was lost, perhaps for lack of memory. The documents committed so far are kept: "
        "run the command again to finish, with fewer --jobs if need be."
    )
