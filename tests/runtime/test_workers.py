import os
import signal
import time
from functools import partial

import pytest

from compdb.errors import CompdbError
from compdb.runtime.workers import start_workers


def die_once(mark):
    if not mark.exists():
        mark.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return "done"


class DiesWhenSent:
    def __init__(self, mark):
        self.mark = mark

    def __reduce__(self):
        return str, (die_once(self.mark),)


def long_answer(mark):
    return bytes(10_000_000), DiesWhenSent(mark)


def wait_for(mark, log):
    with log.open("a") as file:
        file.write("started\n")
    while not mark.exists():
        time.sleep(0.01)


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_keep_their_order_and_items_are_taken_as_needed(jobs):
    items = iter(range(1000))
    with start_workers(jobs) as workers:
        results = workers.map(partial(pow, exp=2), items)
        assert [next(results) for _ in range(5)] == [0, 1, 4, 9, 16]
    assert next(items) < 12


def test_a_death_costs_only_its_own_task(tmp_path):
    with start_workers(2) as workers:
        other = workers.submit(wait_for, tmp_path / "go", tmp_path / "log")
        assert workers.submit(die_once, tmp_path / "died").result() == "done"
        (tmp_path / "go").touch()
        other.result()
    assert (tmp_path / "log").read_text() == "started\n"


def test_a_worker_that_dies_in_mid_answer_is_replaced(tmp_path):
    with start_workers(2) as workers:
        assert workers.submit(long_answer, tmp_path / "died").result()[1] == "done"


def test_a_task_that_kills_every_worker_fails_alone():
    with start_workers(2) as workers:
        with pytest.raises(CompdbError, match="workers were lost"):
            workers.submit(os._exit, 1).result()
        with pytest.raises(ZeroDivisionError):
            workers.submit(divmod, 1, 0).result()
        assert workers.submit(abs, -1).result() == 1


def test_leaving_ends_running_and_waiting_tasks(tmp_path):
    with start_workers(2) as workers:
        futures = [workers.submit(wait_for, tmp_path / "never", tmp_path / "log") for _ in range(4)]
    assert all(future.exception(timeout=0) for future in futures)
