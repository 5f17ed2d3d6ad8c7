"""python -m scripts.bench.checking FOLDER [--release COMMAND] [--flashtext PYTHON]

`match`, `check` and `serve`: against 0.2.0 and their peers, and as their input grows.
"""

import csv
import json
import random
import re
import sys
from pathlib import Path
from statistics import median

import typer

from compdb.text.aligning import Pair
from scripts.bench import matching, serving
from scripts.bench.matching import whole_run
from scripts.bench.running import compdb, own_server, report
from scripts.suggestions.examples import language_of, read_pairs
from scripts.suggestions.libreoffice import write_memory

_FEW, _REAL, _MANY = 500, 1_000, 50_000  # entries
_SMALL = 200  # segments
_RUNS = 3
_HAS_ERRORS = 3


def _dictionaries(pairs: list[Pair], folder: Path) -> dict[str, dict[str, str]]:
    """By the corpus's name. Their real entries are those labels that are phrases of the pairs."""
    chance, labels = random.Random(0), [*labels_in(pairs, folder).items()]
    few = dict(chance.sample(labels, min(_FEW, len(labels))))
    # A large termbase mostly holds terms that one file lacks, made of words that it has.
    words = sorted({word for pair in pairs for word in pair.source.split() if word.isalpha()})
    many = dict(few)
    while len(many) < min(_MANY, len(words) ** 2 // 10):
        many.setdefault(" ".join(chance.sample(words, 2)).lower(), f"Wort{len(many)}")
    real = dict(chance.sample(labels, min(_REAL, len(labels))))
    return {"few entries": few, "real entries": real, "many entries": many}


def _against_release(
    release: Path, pairs: list[Pair], dictionaries: dict[str, dict[str, str]], work: Path
) -> None:
    """Median wall times. Both get the same arguments, and take turns after a run to warm up."""
    ours, language = [sys.executable, "-m", "compdb"], pairs[0].language
    large, small = work / "checked.tmx", write_memory(work / "small.tmx", pairs[-_SMALL:])
    lines = [json.dumps({"source": pair.source, "target": pair.target}) for pair in pairs]
    for name in ("real entries", "many entries"):
        theirs = [str(release), "--corpus", f"released {name}"]
        entries = _written(dictionaries[name], language, work)
        whole_run([*theirs, "dictionary", "import", str(entries)])
        for file, size in ((small, _SMALL), (large, len(pairs))):
            check = ["check", str(file), "--json"]
            both = [*theirs, *check], [*ours, "--corpus", name, *check]
            runs = [list(map(whole_run, both)) for _ in range(_RUNS + (file is small))]
            before, now = map(median, zip(*runs[-_RUNS:], strict=True))
            report(
                f"check of {size:,} segments, {len(dictionaries[name]):,} entries, against 0.2.0",
                f"{before / now:.2f} times as fast ({now:.2f} s against {before:.2f} s)",
            )
        stream = whole_run([*ours, "--corpus", name, "check", "-", "--to", language], lines)
        report(
            "The same as a stream, against 0.2.0 on the file",
            f"{before / stream:.2f} times as fast",
        )


def _growth(pairs: list[Pair], work: Path) -> None:
    memory = work / "checked.tmx"
    ingesting = compdb("checked", "ingest", memory)
    few = compdb("few entries", "check", memory, status=_HAS_ERRORS)
    many = compdb("many entries", "check", memory, status=_HAS_ERRORS)
    report(
        f"check of {len(pairs):,} segments, against their ingest",
        f"{few.seconds / ingesting.seconds:.2f} times the time ({few.seconds:.1f} s, "
        f"{len(json.loads(few.out)):,} findings)",
    )
    report(
        f"check with {_MANY:,} entries, against {_FEW}", f"{many.seconds / few.seconds:.2f} times"
    )
    repeated = [pair._replace(source=f"{n}: {pair.source}") for n in range(4) for pair in pairs]
    large = write_memory(work / "fourfold.tmx", repeated)
    fourfold = compdb("few entries", "check", "--rates", large, status=_HAS_ERRORS)
    report(
        "check of four times the segments",
        f"{fourfold.megabytes / few.megabytes:.2f} times the memory ({fourfold.megabytes:.0f} MB)",
    )


def labels_in(pairs: list[Pair], folder: Path) -> dict[str, str]:
    """The folder's two-word labels that the pairs have, with their translations."""
    text = " ".join(pair.source for pair in pairs).lower()
    lines = (folder / "labels.tsv").read_text("utf-8").splitlines()
    labels = {label.lower(): other for label, other in (line.split("\t") for line in lines)}
    phrases = [label for label in labels if re.fullmatch("[a-z]{3,} [a-z]{3,}", label)]
    return {label: labels[label] for label in phrases if f" {label} " in text}


def _written(entries: dict[str, str], language: str, work: Path) -> Path:
    with (work / "entries.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("term", language), *entries.items()])
    return work / "entries.csv"


def main(
    folder: Path,
    release: Path | None = None,
    flashtext: Path | None = None,
    release_only: bool = False,
    sample: int | None = None,
) -> None:
    """FOLDER is from scripts.suggestions.libreoffice. --release is the command of compdb 0.2.0.

    --release-only stops after the checks against that. --sample takes only so many segments.
    """
    pairs, language = read_pairs(folder)[:sample], language_of(folder)
    dictionaries = _dictionaries(pairs, folder)
    with own_server() as work:
        memory = write_memory(work / "checked.tmx", pairs)
        for name, entries in dictionaries.items():
            compdb(name, "dictionary", "import", _written(entries, language, work))
        if release:
            _against_release(release, pairs, dictionaries, work)
        if not release_only:
            matching.measure("many entries", pairs, work, flashtext)
            _growth(pairs, work)
            serving.measure("many entries", [pair.source for pair in pairs], language, memory)


if __name__ == "__main__":
    typer.run(main)
