"""Runs a peer on text with one block a line. JATE's environment has no compdb.

python tagging_peers.py spacy MODEL_FOLDER FILE
python tagging_peers.py jate MODEL_FOLDER FOLDER
"""

import sys
from pathlib import Path


def main(peer: str, model: str, text: str) -> None:
    if peer == "spacy":
        import spacy

        nlp = spacy.load(model, exclude=["parser", "ner"])
        print(
            sum(len(doc) for doc in nlp.pipe(Path(text).read_text(encoding="utf-8").splitlines()))
        )
    else:
        import jate

        print(len(jate.extract_corpus(text, algorithm="cvalue", model=model)))


if __name__ == "__main__":
    main(*sys.argv[1:])
