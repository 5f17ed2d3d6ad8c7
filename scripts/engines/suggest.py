"""Writes an engine's suggestions for 300 gold terms, from their source text and no memory.

    python -m scripts.engines.suggest FOLDER RECORDINGS OUT

FOLDER is as for `scripts.suggestions.fit`. OUT gets those terms in `gold.tsv`, and `suggested.tsv`.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

from compdb import Corpus, admin
from scripts.engines.recorded import recorded_engine
from scripts.suggestions.examples import language_of, read_pairs

_TERMS = 300


def main(folder: Path, recordings: Path, out: Path) -> None:
    gold = random.Random(0).sample((folder / "gold.tsv").read_text("utf-8").splitlines(), _TERMS)
    terms = [line.partition("\t")[0] for line in gold]
    out.mkdir(parents=True, exist_ok=True)
    (out / "gold.tsv").write_text("".join(f"{line}\n" for line in gold), encoding="utf-8")
    sources = {pair.source: pair.source.lower() for pair in read_pairs(folder)}
    holding = (text for text, small in sources.items() if any(term in small for term in terms))
    (out / "help.txt").write_text("\n\n".join(holding), encoding="utf-8")
    suggested = defaultdict(list)
    with Corpus(name="measure_suggest") as corpus:
        corpus.ingest(out / "help.txt")
        with recorded_engine(corpus, recordings, "suggest") as engine:
            for row in corpus.suggest(terms, to=language_of(folder), engine=engine):
                suggested[row["term"]].append(row["translation"])
    admin.drop(corpus.address, purge=True)
    lines = (f"{term}\t{'|'.join(texts)}\n" for term, texts in suggested.items())
    (out / "suggested.tsv").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
