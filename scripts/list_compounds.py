"""Writes the ranking's list of English fixed expressions from WordNet's nouns.

python -m scripts.list_compounds /usr/share/wordnet/data.noun    # Debian's wordnet-base
"""

import gzip
from pathlib import Path

import typer

from compdb.score.model.ranking.lexicon import compounds_file
from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.analysis.tokens import MARK
from compdb.text.counting.identity import MAX_WORDS

_LEFT_OUT = {"05", "15", "18", "20"}  # WordNet's files of animals, places, people and plants


def main(nouns: Path) -> None:
    lines = nouns.read_text(encoding="utf-8").splitlines()
    licence = [line.strip().partition(" ")[2].strip() for line in lines if line.startswith(" ")]
    found = set()
    for _, file, _, size, *rest in (line.split() for line in lines if not line.startswith(" ")):
        for word in rest[: 2 * int(size, 16) : 2]:
            if file not in _LEFT_OUT and word.islower() and 0 < word.count("_") < MAX_WORDS:
                found.add(lemmatiser("en").lemmas(word.replace("_", " ")))
    listed = sorted(lemmas for lemmas in found if " " in lemmas and MARK not in lemmas)
    target = compounds_file("en")
    target.write_bytes(gzip.compress("\n".join(listed).encode(), mtime=0))
    target.with_name("en.LICENSE").write_text("\n".join(licence) + "\n", encoding="utf-8")
    print(f"Wrote {len(listed):,} compounds to {target}.")


if __name__ == "__main__":
    typer.run(main)
