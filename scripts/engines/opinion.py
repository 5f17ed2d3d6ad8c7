"""Measures the ranking on English ACTER, before and after `rescore --engine`.

    python -m scripts.engines.opinion DATA RECORDINGS

DATA holds `acter/` and `score_terms.py`.
"""

import sys
from pathlib import Path

from compdb import Corpus, admin
from compdb.text.analysis.tokens import fold
from scripts.engines.recorded import recorded_engine
from scripts.quality import Scorer, load_scorer


def figures(corpus: Corpus, gold: frozenset[str], scorer: Scorer) -> dict[str, float]:
    rows = corpus.sql("SELECT forms, proposed FROM candidates ORDER BY probability DESC, id")
    return scorer(rows, gold)["multi_word"]


def main(data: str, recordings: str) -> None:
    scorer = load_scorer(Path(data))
    for domain in sorted(Path(data, "acter", "en").iterdir()):
        lines = (domain / "terms.tsv").read_text(encoding="utf-8").splitlines()
        gold = frozenset(fold(line.split("\t")[0]) for line in lines if line.strip())
        with Corpus(name="measure_opinion") as corpus:
            corpus.ingest(domain / "texts")
            corpus.rescore()
            print(domain.name, "before:", figures(corpus, gold, scorer))
            with recorded_engine(corpus, Path(recordings), f"opinion-{domain.name}") as engine:
                corpus.rescore(engine=engine)
                print(domain.name, "after:", figures(corpus, gold, scorer))
        admin.drop(corpus.address, purge=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
