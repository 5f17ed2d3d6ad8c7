"""`compdb match` as a stream, with 50,000 entries, against its peers."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from compdb.text.aligning import Pair
from compdb.text.analysis.pipelines import pipeline_folder
from scripts.bench.running import report

_PEERS = str(Path(__file__).with_name("matching_peers.py"))
_SPACY_SHARE = 10  # it reads only every tenth sentence, and its time is scaled
_RUNS = 5


def measure(corpus: str, pairs: list[Pair], work: Path, flashtext: Path | None) -> None:
    """`work` has the corpus's entries in `entries.csv`."""
    options = ["--corpus", corpus, "--to", pairs[0].language]
    compdb = [sys.executable, "-m", "compdb"]
    entries = str(work / "entries.csv")
    match = [*compdb, "match", *options]
    sentences = [pair.source for pair in pairs]
    matching = median(_seconds(match, sentences) for _ in range(_RUNS))
    if flashtext:
        peer = [str(flashtext), _PEERS, "flashtext", entries]
        exact = median(_seconds(peer, sentences) for _ in range(_RUNS))
        figure = f"{matching / exact:.2f} times the time ({matching:.2f} s)"
        report(f"match of {len(pairs):,} lines, against flashtext", figure)
    for way, name in (("lines", "line by line"), ("batches", "in batches")):
        peer = [sys.executable, _PEERS, way, entries, str(pipeline_folder("en_core_web_sm"))]
        by_lemmas = _seconds(peer, sentences[::_SPACY_SHARE]) * _SPACY_SHARE
        figure = f"{by_lemmas / matching:.0f} times as fast"
        report(f"match, against spaCy's PhraseMatcher {name}", figure)
    starts = [
        _first_answer(match, sentences[0]) / whole_run([*compdb, "status", "--corpus", corpus])
        for _ in range(_RUNS)
    ]
    report("match's first answer, against status", f"{median(starts):.2f} times the time")


def whole_run(command: list[str], lines: list[str] | None = None) -> float:
    """The wall time of a command, which may be a check that finds errors."""
    started, text = time.perf_counter(), "\n".join(lines or ()).encode()
    done = subprocess.run(command, input=text, capture_output=True)
    if done.returncode not in (0, 3):
        raise RuntimeError(done.stderr.decode())
    return time.perf_counter() - started


def _first_answer(command: list[str], line: str) -> float:
    started = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as stream:
        _ask(stream, line)
        return time.perf_counter() - started


def _seconds(command: list[str], lines: list[str]) -> float:
    """From the answer to a first line, when it has loaded, to the end."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as stream:
        _ask(stream, "")
        started = time.perf_counter()
        out, _ = stream.communicate("\n".join(lines).encode())
        if out.count(b"\n") != len(lines):
            raise RuntimeError(f"{command} did not answer each line")
        return time.perf_counter() - started


def _ask(stream: "subprocess.Popen[bytes]", line: str) -> None:
    assert stream.stdin and stream.stdout
    stream.stdin.write(f"{line}\n".encode())
    stream.stdin.flush()
    stream.stdout.readline()
