"""python -m scripts.measure_checking FOLDER... [--sample N] [--alarms FILE]

Measures `compdb check` with a memory as the translation and its gold terms as the dictionary. The
folders are those of `scripts.suggestions`.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import typer

from compdb.dictionary.glossary.findings import SEVERITIES
from compdb.dictionary.glossary.judging import Judge
from compdb.dictionary.glossary.rules import Rule
from compdb.text.aligning import Pair
from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.matching import Listed, Match, Matcher, longest
from scripts.suggestions.examples import SOURCE_LANGUAGE, language_of, read_gold, read_pairs

_PIPELINE = "en_core_web_sm"


class Use(NamedTuple):
    pair: Pair
    match: Match
    matches: list[Match]  # all those of its segment


class Figures(NamedTuple):
    uses: int
    substring_alarms: int
    errors: list[Use]
    warnings: int
    planted: Counter[str]  # by the kind of mistake
    found: Counter[str]

    def share_found(self, *kinds: str) -> float:
        return sum(self.found[kind] for kind in kinds) / sum(self.planted[kind] for kind in kinds)


def measure(folder: Path, sample: int | None = None) -> Figures:
    gold, chance = read_gold(folder), random.Random(folder.name)
    terms, pairs = list(gold), read_pairs(folder)
    lemmas = lemmatiser(SOURCE_LANGUAGE).lemmas
    matcher = Matcher(SOURCE_LANGUAGE, (Listed(n, t, lemmas(t)) for n, t in enumerate(terms)))
    rules = {term: Rule(tuple(gold[term])) for term in terms}
    judge = Judge(rules.__getitem__, SOURCE_LANGUAGE, language_of(folder), _PIPELINE)
    siblings = defaultdict(list)
    for term in terms:
        for word in term.split():
            siblings[word].append(gold[term][0])

    def kind_of(use: Use, target: str) -> str | None:
        verdicts = judge.verdicts(use.pair.source, target, use.matches)
        return next((each.kind for each in verdicts if each.match.entry == use.match.entry), None)

    uses = list(_uses(chance.sample(pairs, min(sample or len(pairs), len(pairs))), matcher))
    errors, alarms, planted, found = [], 0, Counter[str](), Counter[str]()
    warnings = 0
    for use in uses:
        entry, target = use.match.entry, use.pair.target
        kind = kind_of(use, target)
        if SEVERITIES.get(kind or "") == "error":
            errors.append(use)
        warnings += SEVERITIES.get(kind or "") == "warning"
        texts = sorted(gold[entry.term], key=len, reverse=True)
        right = re.compile(rf"\w*(?:{'|'.join(map(re.escape, texts))})\w*", re.IGNORECASE)
        alarms += not right.search(target)
        # A mistake is planted where the term and its translation each occur once.
        if len(right.findall(target)) != 1 or [m.entry for m in use.matches].count(entry) > 1:
            continue
        others = [text for word in entry.term.split() for text in siblings[word]]
        others = [text for text in others if not right.search(text)]
        mistakes = {"left out": "", "left in English": entry.term}
        if others:
            mistakes["sibling"] = mistakes["forbidden"] = chance.choice(others)
        if any(re.sub(r"\W", " ", text.lower()) == entry.term for text in texts):
            del mistakes["left in English"]
        for mistake, text in mistakes.items():
            rules[entry.term] = Rule(tuple(gold[entry.term]), (text,) * (mistake == "forbidden"))
            kind = kind_of(use, right.sub(text.replace("\\", r"\\"), target))
            is_error = SEVERITIES.get(kind or "") == "error"
            planted[mistake] += 1
            found[mistake] += kind == mistake if mistake == "forbidden" else is_error
        rules[entry.term] = Rule(tuple(gold[entry.term]))
    return Figures(len(uses), alarms, errors, warnings, planted, found)


def _uses(pairs: list[Pair], matcher: Matcher) -> Iterator[Use]:
    """A term counts once in a segment."""
    for pair in pairs:
        matches = longest(matcher.find(pair.source))
        for match in {match.entry: match for match in reversed(matches)}.values():
            yield Use(pair, match, matches)


def main(folders: list[Path], sample: int | None = None, alarms: Path | None = None) -> None:
    """--sample takes that many pairs of each memory; --alarms gets 200 of the errors, to label."""
    print(
        "| Memory | Uses | Errors in 100 | Warnings in 100 | Against substrings "
        "| Planted found | Forbidden found |"
    )
    print("|---|---|---|---|---|---|---|")
    lines = []
    for folder in folders:
        figures, gold = measure(folder, sample), read_gold(folder)
        errors = len(figures.errors)
        print(
            f"| {folder.parent.name} {folder.name} | {figures.uses:,} "
            f"| {100 * errors / figures.uses:.1f} | {100 * figures.warnings / figures.uses:.1f} "
            f"| {errors / figures.substring_alarms:.2f} "
            f"| {figures.share_found('left out', 'left in English', 'sibling'):.1%} "
            f"| {figures.share_found('forbidden'):.1%} |",
            flush=True,
        )
        for pair, (entry, *_), _ in figures.errors:
            lines.append("\t".join([entry.term, "|".join(gold[entry.term]), *pair[1:]]))
    if alarms:
        chosen = random.Random(0).sample(lines, min(len(lines), 200))
        alarms.write_text("\n".join(chosen) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
