"""python -m scripts.measure_sources FOLDER... [--sample N] [--show]

Measures `compdb check` into English, with a memory and its gold terms read backwards. The folders
are those of `scripts.suggestions`.
"""

import random
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import typer

from compdb.dictionary.glossary.entries import ServedSense, ServedTerm
from compdb.dictionary.glossary.glossary import glossary_of
from scripts.suggestions.examples import SOURCE_LANGUAGE, language_of, read_gold, read_pairs


class Figures(NamedTuple):
    """How many planted mistakes a check found."""

    planted: int
    found_as_errors: int
    missed: list[str]  # not even as a warning

    @property
    def share_found(self) -> float:
        return 1 - len(self.missed) / self.planted


def measure(folder: Path, sample: int | None = None) -> Figures:
    gold, chance = read_gold(folder), random.Random(folder.name)
    english, siblings = defaultdict(list), defaultdict(list)
    for term, texts in gold.items():
        for text in texts:
            english[text].append(term)
        for word in term.split():
            siblings[word].append(term)
    terms = {
        text: ServedTerm(text, None, None, tuple(ServedSense(preferred=term) for term in own))
        for text, own in english.items()
    }
    glossary = glossary_of(language_of(folder), SOURCE_LANGUAGE, terms)
    pairs = read_pairs(folder)
    pairs = chance.sample(pairs, min(sample or len(pairs), len(pairs)))
    planted = found_as_errors = 0
    missed = []
    for _, target, source in pairs:
        # Plain search, not the check, says where both sides have a term once.
        small = source.lower()
        for text in (text for text in english if small.count(text.lower()) == 1):
            right = re.compile(
                rf"\b(?:{'|'.join(map(re.escape, english[text]))})\w*", re.IGNORECASE
            )
            if len(right.findall(target)) != 1 or right.search(source):
                continue
            others = [t for word in english[text][0].split() for t in siblings[word]]
            others = [other for other in others if not right.search(other)]
            for mistake in ["", text, *chance.sample(others, min(len(others), 1))]:
                wrong = right.sub(mistake.replace("\\", r"\\"), target)
                start = small.index(text.lower())
                findings = [
                    finding
                    for finding in glossary.check(source, wrong)
                    for first, end in [finding.source_span or (0, len(source))]
                    if finding.term == text or (first < start + len(text) and start < end)
                ]
                planted += 1
                found_as_errors += any(finding.severity == "error" for finding in findings)
                missed += [f"{text}\t{source}\t{wrong}"] * (not findings)
    return Figures(planted, found_as_errors, missed)


def main(folders: list[Path], sample: int | None = None, show: bool = False) -> None:
    """--sample takes that many pairs of each memory; --show prints what was missed."""
    print("| Source | Planted | Found | As errors |\n|---|---|---|---|")
    for folder in folders:
        figures = measure(folder, sample)
        print(
            f"| {language_of(folder)} | {figures.planted:,} | {figures.share_found:.1%} "
            f"| {figures.found_as_errors / figures.planted:.1%} |",
            *figures.missed if show else (),
            sep="\n",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(main)
