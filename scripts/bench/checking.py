"""python -m scripts.bench.checking FOLDER [--release COMMAND] [--flashtext PYTHON]

`match`, `check` and `serve`: against their peers, and as the dictionary and the file grow.
"""

import csv
import json
import random
import re
from pathlib import Path

import typer

from compdb.text.aligning import Pair
from scripts.bench import matching, serving
from scripts.bench.running import compdb, own_server, report
from scripts.suggestions.examples import language_of, read_pairs
from scripts.suggestions.libreoffice import write_memory

_FEW, _MANY = 500, 50_000
_HAS_ERRORS = 3


def measure(folder: Path, work: Path, flashtext: Path | None, release: Path | None) -> None:
    """The dictionary is those of the folder's `labels.tsv` that are phrases of its memory."""
    pairs, chance = read_pairs(folder), random.Random(0)
    memory = write_memory(work / "checked.tmx", pairs)
    entries = dict(chance.sample([*labels_in(pairs, folder).items()], _FEW))
    _import("few entries", entries, language_of(folder), work)
    # A large termbase mostly holds terms that one file lacks, made of words that it has.
    words = sorted({word for pair in pairs for word in pair.source.split() if word.isalpha()})
    while len(entries) < _MANY:
        entries.setdefault(" ".join(chance.sample(words, 2)).lower(), f"Wort{len(entries)}")
    _import("many entries", entries, language_of(folder), work)

    matching.measure("many entries", pairs, work, flashtext, release)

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
    serving.measure("many entries", [pair.source for pair in pairs], language_of(folder), memory)


def labels_in(pairs: list[Pair], folder: Path) -> dict[str, str]:
    """The folder's two-word labels that the pairs have, with their translations."""
    text = " ".join(pair.source for pair in pairs).lower()
    lines = (folder / "labels.tsv").read_text("utf-8").splitlines()
    labels = {label.lower(): other for label, other in (line.split("\t") for line in lines)}
    phrases = [label for label in labels if re.fullmatch("[a-z]{3,} [a-z]{3,}", label)]
    return {label: labels[label] for label in phrases if f" {label} " in text}


def _import(corpus: str, entries: dict[str, str], language: str, work: Path) -> None:
    with (work / "entries.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("term", language), *entries.items()])
    compdb(corpus, "dictionary", "import", work / "entries.csv")


def main(folder: Path, release: Path | None = None, flashtext: Path | None = None) -> None:
    """FOLDER is from scripts.suggestions.libreoffice. --release is the command of compdb 0.2.0."""
    with own_server() as work:
        measure(folder, work, flashtext, release)


if __name__ == "__main__":
    typer.run(main)
