"""Lays out the benchmark's text, and times whole processes. POSIX only."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from compdb.database import postgres
from compdb.text.reading import DocumentReader, find_documents

ARRIVALS = 60
_ARRIVAL_WORDS = 3000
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


@dataclass(frozen=True)
class Layout:
    large: Path
    small: Path  # about a tenth of `large`
    arrivals: list[Path]  # of about 3,000 words each, and in neither


def lay_out(manuals: Path, work: Path) -> Layout:
    files = [path for path in sorted(manuals.rglob("*.txt")) if "translations" not in path.parts]
    by_size = sorted(files, key=lambda path: abs(len(path.read_bytes().split()) - _ARRIVAL_WORDS))
    arrivals = by_size[:ARRIVALS]
    random.Random(0).shuffle(arrivals)
    layout = Layout(work / "large", work / "small", arrivals)
    for folder in (layout.large, layout.small):
        folder.mkdir()
    for number, path in enumerate(path for path in files if path not in arrivals):
        shutil.copy(path, layout.large / f"{number:05}.txt")
        if number % 9 == 0:
            shutil.copy(path, layout.small / f"{number:05}.txt")
    return layout


def prose_of(folder: Path) -> list[str]:
    """Each document as compdb reads it, a block a line, so that the peers get the same text."""
    with DocumentReader("en") as reader:
        readings = reader.read(find_documents([folder]).files)
        return ["\n".join(block.text for block in reading.blocks()) for reading in readings]
