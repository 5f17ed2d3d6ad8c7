"""The workers of a Dask scheduler."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from compdb.errors import CompdbError, UsageError
from compdb.runtime.workers.base import Result, Workers, workers_died


class ClusterWorkers(Workers):
    """Runs tasks on a Dask cluster, whose workers may not see this machine's files."""

    is_local = False

    def __init__(self, scheduler: str) -> None:
        try:
            import dask
            from distributed import Client
        except ImportError:
            raise UsageError(
                "--scheduler needs Dask. Install the extra dask, or run: "
                'pip install "dask[distributed]"'
            ) from None
        with ExitStack() as stack:
            # Batches are meant to travel with their tasks.
            stack.enter_context(
                dask.config.set({"distributed.admin.large-graph-warning-threshold": "1TB"})
            )
            try:
                self._client = Client(scheduler, timeout=10, set_as_default=False)
            except (OSError, ValueError) as error:
                raise CompdbError(
                    f"No Dask scheduler answers at {scheduler}. Start one with `dask scheduler`, "
                    "and give the address that it prints."
                ) from error
            stack.enter_context(self._client)
            try:
                self._client.wait_for_workers(1, timeout=30)
            except TimeoutError:
                raise CompdbError(
                    f"The Dask cluster has no workers. Start some with `dask worker {scheduler}`."
                ) from None
            self.width = sum(self._client.nthreads().values())
            self._running: dict[Future[Any], Any] = {}  # Dask forgets a task that nobody holds
            self._stack = stack.pop_all()

    def submit(
        self, task: Callable[..., Result], /, *arguments: Any, urgent: bool = False
    ) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_running_or_notify_cancel()
        # Bound, so that Dask does not search the arguments for names of other tasks.
        remote = self._client.submit(partial(task, *arguments), pure=False, priority=int(urgent))
        self._running[future] = remote
        remote.add_done_callback(partial(self._answer, future))
        return future

    def _answer(self, future: Future[Any], remote: Any) -> None:
        from distributed import KilledWorker

        try:
            settle = partial(future.set_result, remote.result())
        except KilledWorker:
            settle = partial(future.set_exception, workers_died())
        except BaseException as error:
            settle = partial(future.set_exception, _lost() if remote.cancelled() else error)
        if self._running.pop(future, None) is not None:
            settle()

    def __exit__(self, *_: object) -> None:
        with suppress(KeyError):
            while True:
                self._running.popitem()[0].set_exception(_lost())
        self._stack.close()


def _lost() -> CompdbError:
    return CompdbError(
        "The Dask scheduler was lost. What was committed so far is kept: start it again, and run "
        "the command again to finish."
    )
