"""Fits the built-in clusters of the likelihood test, and measures the test on held-out text.

python -m scripts.fit_likelihood LABELLED_CORPUS [--write]
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray

from compdb.score import model
from compdb.score.model.association import mutual_information, parts_of
from compdb.score.model.clusters import Cluster, Gaussian, count_chain, pool
from compdb.score.model.evidence import Floats, Ints, Ngrams
from compdb.score.model.likelihood import TESTED_WORDS, Clusters, RatioTest, fit_test
from scripts.labelled import Domain, count, in_gold, read_domains

MIN_FREQUENCY = 3
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Sample:
    """Every n-gram of one length in some text."""

    words: int
    ngrams: Ngrams
    points: Floats  # MI and RFC
    is_term: Mask

    @property
    def frequent(self) -> Mask:
        return self.ngrams.frequency >= MIN_FREQUENCY

    def cluster(self, members: Mask, chain_members: Mask | None = None) -> Cluster:
        contexts = self.ngrams.contexts
        codes = contexts.code[(members if chain_members is None else chain_members)[contexts.row]]
        gaussian = Gaussian.fit(self.points[:, members])
        return Cluster(int(members.sum()), gaussian, count_chain(codes, self.words))

    def own_clusters(self, accepted: Mask) -> Clusters:
        return Clusters(*(self.cluster(self.frequent & side) for side in (accepted, ~accepted)))

    def ln_lambda(self, test: RatioTest) -> Floats:
        mi, rfc = self.points
        return test.ln_lambda(mi, rfc, self.ngrams.contexts.row, self.ngrams.contexts.code)


def sample(domain: Domain, words: int, keep: Sequence[int] | None = None) -> Sample:
    sentences = domain.sentences if keep is None else [domain.sentences[place] for place in keep]
    counted = count(sentences, domain.language)
    frequencies = dict(zip(counted.lemmas, counted.frequency.tolist(), strict=True))
    ngrams = counted.take(np.flatnonzero(counted.words == words))
    parts = np.array([[frequencies[part] for part in parts_of(text)] for text in ngrams.lemmas])
    size = int(counted.frequency[counted.words == 1].sum())
    mi = mutual_information(ngrams.frequency, parts, size)
    points = np.array([mi, ngrams.frequency / ngrams.frequency.mean()])
    return Sample(words, ngrams, points, in_gold(ngrams, domain.gold))


def fit_built_in(samples: Sequence[Sample]) -> Clusters:
    # Frequent terms are too few for a chain, so it is fitted on terms of every frequency.
    return Clusters(
        pool(*((1, s.cluster(s.frequent & s.is_term, s.is_term)) for s in samples)),
        pool(*((1, s.cluster(s.frequent & ~s.is_term)) for s in samples)),
    )


def held_out_ln_lambda(samples: Sequence[Sample], held_out: Sample) -> Floats:
    """The scores that a corpus with no dictionary gets, with built-in clusters from the others."""
    built_in = fit_built_in([other for other in samples if other is not held_out])
    own = held_out.own_clusters(np.zeros_like(held_out.is_term))
    return held_out.ln_lambda(fit_test(held_out.words, own, built_in, prior_weight=1))


def _tally(tested: Sample, ln_lambda: Floats) -> Ints:
    passed, terms = tested.frequent & (ln_lambda > 0), tested.frequent & tested.is_term
    return np.array([(passed & terms).sum(), terms.sum(), passed.sum()])


def _recall_and_precision(tallies: list[Ints]) -> tuple[float, float]:
    found, terms, passed = np.sum(tallies, axis=0)
    return 100 * found / terms, 100 * found / passed


def without_dictionary(domains: Sequence[Domain], words: int) -> tuple[float, float]:
    samples = [sample(domain, words) for domain in domains]
    return _recall_and_precision([_tally(s, held_out_ln_lambda(samples, s)) for s in samples])


def as_in_the_paper(domains: Sequence[Domain], words: int) -> tuple[float, float]:
    """Fit on four fifths of a domain's sentences with its whole term list; test on each fifth."""
    tallies = []
    for domain in domains:
        fifths = np.arange(len(domain.sentences)) * 5 // len(domain.sentences)
        for fifth in range(5):
            fitted = sample(domain, words, np.flatnonzero(fifths != fifth).tolist())
            tested = sample(domain, words, np.flatnonzero(fifths == fifth).tolist())
            own = fitted.own_clusters(fitted.is_term)
            tallies.append(_tally(tested, tested.ln_lambda(fit_test(words, own, own, 0))))
    return _recall_and_precision(tallies)


def main(corpus: Path, write: bool = False) -> None:
    fitted = {}
    for language in sorted(folder.name for folder in corpus.iterdir() if folder.is_dir()):
        domains = read_domains(corpus, language)
        fitted[language] = {
            words: [part.to_json() for part in fit_built_in([sample(d, words) for d in domains])]
            for words in TESTED_WORDS
        }
        for measure in (without_dictionary, *([as_in_the_paper] if language == "en" else [])):
            for words, name in TESTED_WORDS.items():
                recall, precision = measure(domains, words)
                print(f"{language} {name} {measure.__name__}: {recall:.1f} / {precision:.1f}")
    if write:
        target = Path(model.__file__).with_name("built_in_clusters.json")
        target.write_text(json.dumps(fitted, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    typer.run(main)
