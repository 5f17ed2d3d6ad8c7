"""Measures `repair` on an engine's draft, against the post-edited text.

    python -m scripts.engines.repair SOURCE DRAFT FINAL TERMS.jsonl LANGUAGE RECORDINGS

TERMS lists the terms of each line with their translations. Together they are the dictionary:
first with all of a term's translations, and then with only its commonest.
"""

import csv
import json
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from sacrebleu import corpus_chrf
from simplemma import lemmatize, simple_tokenizer

from compdb import Corpus, admin
from scripts.engines.recorded import recorded_engine


def lines_of(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def share_right(lines: list[str], listed: list[dict[str, str]], language: str) -> float:
    """As the WMT 2025 task counts for sentences: by lower-case substring, or by lemmas."""

    def lemmas(text: str) -> str:
        return " ".join(lemmatize(word, language) for word in simple_tokenizer(text)).lower()

    found = [
        right.lower() in line.lower() or lemmas(right) in lemmas(line)
        for line, terms in zip(lines, listed, strict=True)
        for right in terms.values()
    ]
    return sum(found) / len(found)


def _repaired(
    source: str, draft: str, pairs: Iterable[tuple[str, str]], language: str, recordings: Path
) -> list[str]:
    with TemporaryDirectory() as folder, Corpus(name="measure_repair") as corpus:
        termbase, repaired = Path(folder, "terms.csv"), Path(folder, "repaired.txt")
        with termbase.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("term", language), *pairs])
        corpus.import_dictionary(termbase)
        with recorded_engine(corpus, recordings, "repair") as engine:
            report = corpus.repair(
                source, repaired, engine=engine, translation=f"{language}={draft}"
            )
        lines = lines_of(repaired)
    admin.drop(corpus.address, purge=True)
    print(f"{len(report.mended)} mended; left: {Counter(each.reason for each in report.left)}")
    return lines


def main(source: str, draft: str, final: str, terms: str, language: str, recordings: str) -> None:
    listed = [json.loads(line) for line in lines_of(Path(terms))]
    pairs = Counter(pair for own in listed for pair in own.items())
    commonest = dict(pair for pair, _ in reversed(pairs.most_common()))
    versions = {"the draft": lines_of(Path(draft))}
    for name, entries in (("all translations", pairs), ("the commonest", commonest.items())):
        versions[name] = _repaired(source, draft, entries, language, Path(recordings))
    for name, lines in versions.items():
        chrf = corpus_chrf(lines, [lines_of(Path(final))]).score
        print(f"{name}: {share_right(lines, listed, language):.1%} of terms right, chrF {chrf:.1f}")
    agreeing = sum(count for pair, count in pairs.items() if pair in commonest.items())
    print(f"{agreeing / pairs.total():.1%} of the listed translations are their term's commonest")


if __name__ == "__main__":
    main(*sys.argv[1:])
