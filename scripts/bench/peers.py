"""Runs a peer on a file with one block of text a line. JATE's environment has no compdb.

python peers.py spacy|jate MODEL_FOLDER FILE
"""

import sys
from pathlib import Path


def main(peer: str, model: str, file: str) -> None:
    text = Path(file).read_text(encoding="utf-8")
    if peer == "spacy":
        import spacy

        nlp = spacy.load(model, exclude=["parser", "ner"])
        print(sum(len(doc) for doc in nlp.pipe(text.splitlines())))
    else:
        import jate

        print(len(jate.extract_corpus(text.split("\n\n"), algorithm="cvalue", model=model)))


if __name__ == "__main__":
    main(*sys.argv[1:])
