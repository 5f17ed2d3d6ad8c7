"""Joins a manual's text with its labels."""

import sys
from collections.abc import Iterator
from pathlib import Path

from compdb.database.selection import kinds_named
from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.analysis.sentences import Sentence
from compdb.text.analysis.tokens import MARK
from scripts.labelled import Domain, analysed
from scripts.manuals.catalogue import Manual


def read_manual(manual: Manual) -> Domain:
    sentences, marks = analysed(manual.paths(), manual.language)
    lemmas_of = lemmatiser(manual.language).lemmas
    labels = Path(__file__).with_name("labels") / f"{manual.language}.{manual.name}.txt"
    labelled: list[int] = []
    kinds: dict[str, str] = {}
    for line in labels.read_text(encoding="utf-8").splitlines():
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
