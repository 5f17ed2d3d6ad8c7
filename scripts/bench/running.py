"""Times whole processes, on a server of the benchmark's own. POSIX only."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from compdb.database import postgres

_LAUNCHER = Path(__file__).with_name("launcher.py")


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process
    out: str


def timed(*command: str | Path, status: int = 0) -> Timing:
    run = subprocess.run(
        [sys.executable, "-S", _LAUNCHER, *command], capture_output=True, text=True, check=True
    )
    ending, seconds, peak = run.stderr.split()
    if int(ending) != status:
        raise RuntimeError(f"{' '.join(map(str, command))} failed")
    return Timing(
        float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e3), run.stdout
    )


def compdb(corpus: str, *arguments: str | Path, status: int = 0) -> Timing:
    command = [sys.executable, "-m", "compdb", "--corpus", corpus, "--json"]
    return timed(*command, *arguments, status=status)


@contextmanager
def own_server() -> Iterator[Path]:
    """Gives a folder to work in, with a private server that is stopped afterwards."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.pop("COMPDB_URL", None)
        os.environ["COMPDB_HOME"] = str(Path(folder, "home"))
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the peers' modules are compiled too
        try:
            print("| Measure | Figure |\n|---|---|")
            yield Path(folder)
        finally:
            postgres.stop(postgres.locate())


def report(measure: str, figure: str) -> None:
    print(f"| {measure} | {figure} |", flush=True)
