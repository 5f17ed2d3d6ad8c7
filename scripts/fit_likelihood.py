"""Fits the built-in clusters of the likelihood test. Fit the ranking first.

python -m scripts.fit_likelihood FIELDS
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
from compdb.score.model.likelihood import (
    TESTED_WORDS,
    Clusters,
    RatioTest,
    built_in_clusters,
    fit_test,
)
from compdb.score.model.ranking import ranker
from scripts.labelled import Domain, count, in_gold
from scripts.manuals.samples import Sample, read_samples
from scripts.training import logit, sigmoid

MIN_FREQUENCY = 3
_WEIGHT_IN_WORDS = 150_000  # at prior_weight 1, the built-in clusters weigh as much as this text
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Runs:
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


def runs_of(counted: Ngrams, words: int, is_term: Mask) -> Runs:
    frequencies = dict(zip(counted.lemmas, counted.frequency.tolist(), strict=True))
    rows = np.flatnonzero(counted.words == words)
    ngrams = counted.take(rows)
    parts = np.array([[frequencies[part] for part in parts_of(text)] for text in ngrams.lemmas])
    mi = mutual_information(ngrams.frequency, parts, _size(counted))
    points = np.array([mi, ngrams.frequency / ngrams.frequency.mean()])
    return Runs(words, ngrams, points, is_term[rows])


def _size(counted: Ngrams) -> int:
    return int(counted.frequency[counted.words == 1].sum())


def fit_built_in(samples: Sequence[Sample]) -> dict[int, Clusters]:
    """A candidate with no label gets one drawn from the ranking. Other n-grams are no terms."""
    random, size = np.random.default_rng(0), 0
    found: dict[int, list[Clusters]] = {words: [] for words in TESTED_WORDS}
    for sample in samples:
        text = sample.trial.domain
        probability, _ = sample.trial.scores(ranker(text.language))
        is_drawn = random.random(len(probability)) < sigmoid(sample.completed(logit(probability)))
        is_drawn[sample.rows] = sample.is_term
        terms = {lemmas for lemmas, row in sample.trial.entry.items() if is_drawn[row]}
        counted = count(text.sentences, text.language, text.marks)
        size += _size(counted)
        is_term = np.array([lemmas in terms for lemmas in counted.lemmas])
        for words in TESTED_WORDS:
            runs = runs_of(counted, words, is_term)
            # Frequent terms are too few for a chain, so it is fitted on terms of every frequency.
            compound = runs.cluster(runs.frequent & runs.is_term, runs.is_term)
            found[words].append(Clusters(compound, runs.cluster(runs.frequent & ~runs.is_term)))
    share = _WEIGHT_IN_WORDS / size
    return {
        words: Clusters(
            *(pool(*((share, each) for each in side)) for side in zip(*parts, strict=True))
        )
        for words, parts in found.items()
    }


def gold_runs(domain: Domain, words: int, keep: Sequence[int] | None = None) -> Runs:
    sentences = domain.sentences if keep is None else [domain.sentences[place] for place in keep]
    counted = count(sentences, domain.language)
    return runs_of(counted, words, in_gold(counted, domain.gold))


def plain_ln_lambda(runs: Runs, language: str) -> Floats:
    """The scores that a corpus with no dictionary gets."""
    own = runs.own_clusters(np.zeros_like(runs.is_term))
    built_in = built_in_clusters(language)[runs.words]
    return runs.ln_lambda(fit_test(runs.words, own, built_in, prior_weight=1))


def _tally(tested: Runs, ln_lambda: Floats) -> Ints:
    passed, terms = tested.frequent & (ln_lambda > 0), tested.frequent & tested.is_term
    return np.array([(passed & terms).sum(), terms.sum(), passed.sum()])


def _recall_and_precision(tallies: list[Ints]) -> tuple[float, float]:
    found, terms, passed = np.sum(tallies, axis=0)
    return 100 * found / terms, 100 * found / passed


def without_dictionary(domains: Sequence[Domain], words: int) -> tuple[float, float]:
    texts = [(gold_runs(domain, words), domain.language) for domain in domains]
    return _recall_and_precision(
        [_tally(runs, plain_ln_lambda(runs, code)) for runs, code in texts]
    )


def as_in_the_paper(domains: Sequence[Domain], words: int) -> tuple[float, float]:
    """Fit on four fifths of a domain's sentences with its whole term list; test on each fifth."""
    tallies = []
    for domain in domains:
        fifths = np.arange(len(domain.sentences)) * 5 // len(domain.sentences)
        for fifth in range(5):
            fitted = gold_runs(domain, words, np.flatnonzero(fifths != fifth).tolist())
            tested = gold_runs(domain, words, np.flatnonzero(fifths == fifth).tolist())
            own = fitted.own_clusters(fitted.is_term)
            tallies.append(_tally(tested, tested.ln_lambda(fit_test(words, own, own, 0))))
    return _recall_and_precision(tallies)


def write_built_in(samples: Sequence[Sample]) -> None:
    fitted = {}
    for language in sorted({sample.field.language for sample in samples}):
        clusters = fit_built_in([each for each in samples if each.field.language == language])
        fitted[language] = {
            words: [part.to_json() for part in pair] for words, pair in clusters.items()
        }
    target = Path(model.__file__).with_name("built_in_clusters.json")
    target.write_text(json.dumps(fitted, separators=(",", ":")) + "\n")
    print(f"Wrote {target}.")


def main(fields: Path) -> None:
    write_built_in(read_samples(fields))


if __name__ == "__main__":
    typer.run(main)
