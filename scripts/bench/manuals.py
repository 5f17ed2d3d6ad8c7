"""python -m scripts.bench.manuals FOLDER RELEASE [--words N]

Ingest, rescore and the short commands, against release 0.2.0. The two releases take turns, and each
figure compares their median wall times, so run this on an idle machine.
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import typer

from scripts.bench.running import own_server, report, timed
from scripts.bench.texts import Texts

Arguments = Sequence[str | Path]
Seconds = list[list[float]]  # for each release, those of each step

_BULK_TURNS, _SHORT_TURNS = 3, 9
_ARRIVAL_WORDS = 800
_SHORT: list[Arguments] = [["--help"], ["status"], ["top"], ["accept", "device tree"]]


def main(folder: Path, release: Path, words: int = 1_000_000) -> None:
    """FOLDER holds English .txt files, of which --words are taken. RELEASE is 0.2.0's command."""
    commands: dict[str, Arguments] = {"old": [release], "new": [sys.executable, "-m", "compdb"]}

    def turn(corpus: str, *steps: Arguments) -> Seconds:
        return [
            [timed(*command, "--corpus", f"{corpus} {name}", *step).seconds for step in steps]
            for name, command in commands.items()
        ]

    with own_server() as work:
        texts = Texts(folder)
        first, *arrivals = texts.set_aside(1 + _SHORT_TURNS, _ARRIVAL_WORDS)
        sample = texts.copy(work / "sample", words)
        turn("warm-up", ["extract", first])  # so that no download or compiling is timed
        turns = [turn(str(n), ["ingest", sample], ["rescore"]) for n in range(_BULK_TURNS)]
        _report(f"ingest and first rescore of about {min(words, texts.words):,} words", turns)
        turns = [turn("0", ["ingest", path], ["rescore"]) for path in arrivals]
        _report(f"one more document of about {_ARRIVAL_WORDS} words, and its rescore", turns)
        for step in _SHORT:
            _report(str(step[0]), [turn("0", step) for _ in range(_SHORT_TURNS)])


def _report(name: str, turns: list[Seconds]) -> None:
    old, new = ([*map(median, zip(*side, strict=True))] for side in zip(*turns, strict=True))
    theirs, ours = (" + ".join(f"{seconds:.3f}" for seconds in side) for side in (old, new))
    figure = f"{sum(old) / sum(new):.2f} times as fast ({ours} s, against {theirs} s)"
    report(f"{name}, against 0.2.0", figure)


if __name__ == "__main__":
    typer.run(main)
