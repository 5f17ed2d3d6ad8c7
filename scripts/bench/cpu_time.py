"""python -m scripts.bench.cpu_time CORPUS FOLDER: where the CPU time of an ingest goes."""

import json
import sys
import time

import psutil

from compdb import Corpus


def _spent(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def _spent_by_ended_children(process: psutil.Process) -> float:
    return sum(process.cpu_times()[2:4])


def cpu_seconds(name: str, folder: str) -> dict[str, float]:
    """The command and its own connection cannot run in parallel. Workers and lanes can."""
    with Corpus(name=name) as corpus:
        connection = psutil.Process(corpus.store(create=True).connection.info.backend_pid)
        server = connection.parent()
        assert server

        def so_far() -> dict[str, float]:
            return {
                "command": time.process_time(),
                "connection": _spent(connection),
                "workers": _spent_by_ended_children(psutil.Process()),
                "lanes": _spent_by_ended_children(server),
                "server": sum(_spent(each) for each in server.children() if each != connection),
            }

        before = so_far()
        words = corpus.ingest(folder).growth
        time.sleep(1)  # for the server to collect its children
        return {part: spent - before[part] for part, spent in so_far().items()} | {"words": words}


if __name__ == "__main__":
    print(json.dumps(cpu_seconds(*sys.argv[1:])))
