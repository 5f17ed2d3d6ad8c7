"""Runs a peer of `compdb match` on standard input. flashtext's environment has no compdb.

python matching_peers.py flashtext ENTRIES.csv
python matching_peers.py lines|batches ENTRIES.csv MODEL_FOLDER
"""

import csv
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

Find = Callable[[Iterable[str]], Iterator[tuple[str, object]]]


def flashtext(terms: list[str]) -> Find:
    from flashtext import KeywordProcessor

    keywords = KeywordProcessor()
    keywords.add_keywords_from_list(terms)
    return lambda lines: ((line, keywords.extract_keywords(line, span_info=True)) for line in lines)


def phrases(terms: list[str], model: str, in_batches: bool) -> Find:
    """The terms count as their own lemmas, which spares tagging them."""
    import spacy
    from spacy.matcher import PhraseMatcher
    from spacy.tokens import Doc

    nlp = spacy.load(model, exclude=["parser", "ner"])
    matcher = PhraseMatcher(nlp.vocab, attr="LEMMA")
    matcher.add("term", [Doc(nlp.vocab, term.split(), lemmas=term.split()) for term in terms])
    return lambda lines: (
        (doc.text, matcher(doc)) for doc in (nlp.pipe(lines) if in_batches else map(nlp, lines))
    )


def main(peer: str, entries: str, model: str = "") -> None:
    with Path(entries).open(encoding="utf-8") as file:
        terms = [row[0] for row in csv.reader(file)][1:]
    find = flashtext(terms) if peer == "flashtext" else phrases(terms, model, peer == "batches")
    # The first line is answered by itself, which shows that loading is over.
    for lines in ([sys.stdin.readline()], sys.stdin):
        for text, found in find(lines):
            print(json.dumps({"text": text, "terms": found}))
        sys.stdout.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
