"""Ingest and rescore: in bulk against the peers, and a document at a time."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from compdb import Corpus
from compdb.score.comparing import compare_scores
from compdb.text.analysis.pipelines import pipeline_folder
from scripts.bench.running import Layout, Timing, compdb, prose_of, report, timed

_PEERS = Path(__file__).with_name("peers.py")
_IN_TURN = 50
_LONG_WORDS = 500_000


def stock_spacy(folder: Path, work: Path) -> float:
    """Seconds to tag the text, shared out evenly over one process a core."""
    blocks, cores = "\n".join(prose_of(folder)).splitlines(), os.cpu_count() or 1
    shares = [work / f"share {core}" for core in range(cores)]
    for core, share in enumerate(shares):
        share.write_text("\n".join(blocks[core::cores]), encoding="utf-8")
    command = (sys.executable, _PEERS, "spacy", pipeline_folder("en_core_web_sm"))
    with ThreadPoolExecutor(cores) as pool:
        return max(run.seconds for run in pool.map(lambda share: timed(*command, share), shares))


class Bulk(NamedTuple):
    words: int
    ingest: Timing
    rescore: Timing

    @property
    def seconds(self) -> float:
        return self.ingest.seconds + self.rescore.seconds


def bulk(name: str, source: Path) -> Bulk:
    ingest, rescore = compdb(name, "ingest", source), compdb(name, "rescore")
    with Corpus(name=name) as corpus:
        words = corpus.status()["words"]
        size = corpus.sql("SELECT pg_database_size(current_database()) AS size")[0]["size"]
    report(
        f"{name}: {words:,} words",
        f"ingest {ingest.seconds:.1f} s, {ingest.megabytes:.0f} MB a process; rescore "
        f"{rescore.seconds:.1f} s, {rescore.megabytes:.0f} MB; {size / words:.0f} bytes a word",
    )
    return Bulk(words, ingest, rescore)


def growth(small: Bulk, large: Bulk) -> None:
    times = large.words / small.words
    report(
        f"ingest of {times:.1f} times the words",
        f"{large.ingest.seconds / small.ingest.seconds / times:.2f} times for each word, "
        f"{large.ingest.megabytes / small.ingest.megabytes:.2f} times the memory",
    )


def against_jate(python: Path, folder: Path, work: Path, own_seconds: float) -> None:
    texts = work / "jate"
    texts.mkdir()
    for number, prose in enumerate(filter(None, prose_of(folder))):
        (texts / f"{number}.txt").write_text(prose, encoding="utf-8")
    seconds = timed(python, _PEERS, "jate", pipeline_folder("en_core_web_sm"), texts).seconds
    report("small, against JATE (C-value)", f"{seconds / own_seconds:.1f} times ({seconds:.0f} s)")


def as_one_file(name: str, folder: Path, work: Path) -> None:
    with (work / f"{name}.txt").open("wb") as joined:
        for path in sorted(folder.iterdir()):
            joined.write(path.read_bytes() + b"\n\n")
    ingest = compdb(name, "ingest", joined.name)
    report(name, f"ingest {ingest.seconds:.1f} s, {ingest.megabytes:.0f} MB a process")
    compdb(name, "db", "drop", "--yes", "--purge")


def in_turn(layout: Layout, stock_seconds: float) -> None:
    seconds: dict[str, list[float]] = {"large": [], "small": []}
    shares = []
    for number, path in enumerate(layout.arrivals[:_IN_TURN]):
        for name in ["large", "small"] if number < 10 else ["large"]:
            ingest, rescore = compdb(name, "ingest", path), compdb(name, "rescore")
            seconds[name].append(ingest.seconds + rescore.seconds)
            if name == "large":
                run = json.loads(rescore.out)
                shares.append(run["rescored"] / run["candidates"])
    report("share rescored per document", f"median {median(shares):.1%}, mean {mean(shares):.1%}")
    large, small = median(seconds["large"]), median(seconds["small"])
    report("one document, as commands", f"{stock_seconds / large:.0f} times stock ({large:.2f} s)")
    paired = median(a / b for a, b in zip(seconds["large"], seconds["small"], strict=False))
    report("the same, large against small", f"{paired:.2f} times ({small:.2f} s in small)")
    with Corpus(name="large") as corpus, corpus.store().writing():
        report(f"after {_IN_TURN} documents, against --full", str(compare_scores(corpus.store())))


def under_watch(layout: Layout, work: Path, stock_seconds: float) -> None:
    inbox, seconds = work / "inbox", []
    inbox.mkdir()
    command = [sys.executable, "-m", "compdb", "--corpus", "large", "watch", str(inbox)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as watcher:
        assert watcher.stdout
        for number, path in enumerate(layout.arrivals[_IN_TURN:]):
            started = time.perf_counter()
            shutil.copy(path, inbox / f"{number}.txt")
            watcher.stdout.readline()
            seconds.append(time.perf_counter() - started)
        watcher.terminate()
    typical = median(seconds[1:])  # the first waits for the command to start
    report(
        "one document, under watch", f"{stock_seconds / typical:.0f} times stock ({typical:.2f} s)"
    )


def decisions() -> None:
    with Corpus(name="large") as corpus:
        runs = []
        for number, row in enumerate(corpus.top(20)):
            corpus.decide(row["term"], "accepted" if number % 3 else "rejected")
            runs.append(corpus.rescore())
        shares = [run.rescored / run.candidates for run in runs]
        report(
            "rescore after one decision",
            f"median {median(shares):.1%} in {median(run.seconds for run in runs):.2f} s, "
            f"mean {mean(shares):.1%}",
        )
        with corpus.store().writing():
            report("after 20 decisions, against --full", str(compare_scores(corpus.store())))


def revisions(layout: Layout, work: Path) -> None:
    """Revise one document back and forth, vacuuming after every ten."""
    versions, path, sizes = layout.arrivals[10:13], work / "revised.txt", []
    with Corpus(name="small") as corpus:
        for number in range(60):
            path.write_bytes(versions[0].read_bytes() + versions[1 + number % 2].read_bytes())
            corpus.ingest(path)
            corpus.rescore()
            if number % 10 == 9:
                corpus.sql("VACUUM")
                sizes += corpus.sql("SELECT pg_database_size(current_database()) AS size")
    report(
        "small after each ten revisions", ", ".join(f"{s['size'] / 1e6:.1f}" for s in sizes) + " MB"
    )


def cost_of_changes(layout: Layout, work: Path) -> None:
    """A removal should cost what it removes, and a revision what it changes."""
    _removal_in_bulk(work)
    _small_revision(layout, work)


def _seconds(job: Callable[..., object], *arguments: Path) -> float:
    started = time.perf_counter()
    job(*arguments)
    return time.perf_counter() - started


def _removal_in_bulk(work: Path) -> None:
    seconds = []
    with Corpus(name="changes") as corpus:
        for files in (300, 3_000):
            folder = work / f"{files} notes"
            folder.mkdir()
            for number in range(files):
                (folder / f"{number}.txt").write_text(f"Check the oil filter of pump {number}.")
            corpus.ingest(folder)
            seconds.append(_seconds(corpus.remove, folder))
    few, many = seconds
    report("removing 3,000 tiny files, against 300", f"{many / few:.1f} times ({many:.1f} s)")


def _small_revision(layout: Layout, work: Path) -> None:
    path, text = work / "long.txt", b""
    for part in sorted(layout.large.iterdir()):
        if text.count(b" ") < _LONG_WORDS:
            text += part.read_bytes() + b"\n\n"
    path.write_bytes(text)
    with Corpus(name="changes") as corpus:
        first = _seconds(corpus.ingest, path)
        words = corpus.status()["words"]
        path.write_bytes(text + b"Then check the oil filter of the second pump.\n")
        again = _seconds(corpus.ingest, path)
    report(
        f"a line added to {words:,} words, against their first ingest",
        f"{again / first:.2f} ({again:.1f} s)",
    )
    compdb("changes", "db", "drop", "--yes", "--purge")


def start_up() -> None:
    commands = {"import spacy": ["-c", "import spacy"], "--help": ["-m", "compdb", "--help"]}
    for name in ("top", "status", "rescore"):
        commands[name] = ["-m", "compdb", "--corpus", "large", name]
    rounds = [[timed(sys.executable, *c).seconds for c in commands.values()] for _ in range(7)]
    for place, name in list(enumerate(commands))[1:]:
        ratio = median(row[place] / row[0] for row in rounds)
        report(f"compdb {name}", f"{ratio:.2f} of the time to import spaCy")
