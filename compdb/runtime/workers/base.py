"""What all executors offer. Tasks take and give plain data, and never reach the database."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from typing import Any, Self, TypeVar

from compdb.errors import CompdbError

Item = TypeVar("Item")
Result = TypeVar("Result")


class Workers:
    """The interface of all executors. This base class runs each task at once, in this process."""

    width = 1  # how many tasks run at a time
    is_local = True  # whether they see this machine's files

    def submit(
        self, task: Callable[..., Result], /, *arguments: Any, urgent: bool = False
    ) -> Future[Result]:
        """Urgent tasks go first. A task is run again if its worker dies. Any thread may call."""
        future: Future[Result] = Future()
        future.set_result(task(*arguments))
        return future

    def map(
        self, task: Callable[[Item], Result], items: Iterable[Item], *, urgent: bool = False
    ) -> Iterator[Result]:
        """The results in order. It takes no more items than keep the workers busy."""
        running: deque[Future[Result]] = deque()
        for item in items:
            running.append(self.submit(task, item, urgent=urgent))
            if self is HERE or len(running) > 2 * self.width:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Drop the tasks that are left."""


HERE = Workers()  # for jobs too small to repay the start of a worker


def workers_died() -> CompdbError:
    return CompdbError(
        "Several workers were lost on the same task, perhaps for lack of memory. What was "
        "committed so far is kept: run the command again to finish, with fewer --jobs if need be."
    )
