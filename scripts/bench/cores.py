"""What more cores give: the share of an ingest that cannot use them, and a full rescore on one."""

import json
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from compdb import Corpus
from scripts.bench.running import compdb, report, timed


def serial_share(folder: Path) -> None:
    name = "serial share"
    spent = json.loads(timed(sys.executable, "-m", "scripts.bench.cpu_time", name, folder).out)
    words = spent.pop("words")
    serial = spent["command"] + spent["connection"]
    report("ingest, CPU seconds", ", ".join(f"{part} {s:.1f}" for part, s in spent.items()))
    report(
        "its serial part, against one worker",
        f"{spent['workers'] / serial:.1f} times "
        f"({words / serial:,.0f} and {words / spent['workers']:,.0f} words a second)",
    )
    compdb(name, "db", "drop", "--yes", "--purge")


def full_rescores() -> None:
    """Linux only. The server is held to the same cores as the command."""
    with Corpus(name="large") as large, Corpus(name="small") as small:
        server = psutil.Process(large.store().connection.info.backend_pid).parent()
        times_the_words = large.status()["words"] / small.status()["words"]
    assert server
    me, runs = psutil.Process(), {}
    available = me.cpu_affinity()
    for cores in (available[:1], available[:2], available):
        for process in (me, server, *server.children()):
            with suppress(psutil.NoSuchProcess):  # a session that has just ended
                process.cpu_affinity(cores)
        if len(cores) not in runs:
            runs[len(cores)] = compdb("large", "rescore", "--full")
    one, two, every = runs[1].seconds, runs[2].seconds, runs[len(available)]
    report("rescore --full, two cores against one", f"{one / two:.2f} times ({two:.1f} s)")
    in_small = compdb("small", "rescore", "--full")
    report(
        "rescore --full, large against small",
        f"{every.seconds / in_small.seconds / times_the_words:.2f} times for each word, "
        f"{every.megabytes / in_small.megabytes:.2f} times the memory",
    )
