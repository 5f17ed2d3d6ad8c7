"""Reads a field's text, and joins a manual's text with its labelled passages."""

import sys
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

from compdb.database.selection import kinds_named
from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.analysis.sentences import Sentence
from compdb.text.analysis.tokens import MARK
from scripts.labelled import Domain, analysed
from scripts.manuals.catalogue import Field

FIELD_WORDS = 50_000


def read_field(field: Field, data: Path) -> Domain:
    """The text that a field's candidates are drawn from: about FIELD_WORDS words at most."""
    # A fixed shuffle, so that the words come from all over a long manual.
    paths = sorted(field.paths(data), key=lambda path: sha256(path.name.encode()).digest())
    sentences, marks = analysed(paths, field.language, FIELD_WORDS)
    return Domain(field.name, field.language, sentences, frozenset(), marks)


def read_manual(manual: Field) -> Domain:
    sentences, marks = analysed(manual.paths(), manual.language)
    lemmas_of = lemmatiser(manual.language).lemmas
    labelled: list[int] = []
    kinds: dict[str, str] = {}
    for line in manual.passage_labels.read_text(encoding="utf-8").splitlines():
        key, _, value = line.partition(": ")
        if key == "passage":
            words, _, opening = value.partition(" ")
            labelled += _passage(sentences, opening, int(words))
        else:
            kinds |= dict.fromkeys(map(lemmas_of, value.split("; ")), *kinds_named(key))
    text = "\n".join(f" {sentences[place].lemmas} " for place in labelled)
    gold = frozenset(lemmas for lemmas in kinds if f" {lemmas} " in text)
    entries = frozenset(
        lemmas
        for lemmas in map(lemmas_of, manual.authors_entries())
        if " " in lemmas and MARK not in lemmas
    )
    return Domain(manual.name, manual.language, sentences, gold, marks, labelled, kinds, entries)


def _passage(sentences: list[Sentence], opening: str, words: int) -> Iterator[int]:
    starts = (place for place, each in enumerate(sentences) if each.text.startswith(opening))
    place = next(starts, len(sentences))
    if place == len(sentences):
        print(f"No sentence begins with '{opening}', so that passage is left out.", file=sys.stderr)
    while words > 0 and place < len(sentences):
        yield place
        words -= sentences[place].text.count(" ") + 1
        place += 1
