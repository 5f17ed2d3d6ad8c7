"""A labelled corpus as the ranking sees it, with decisions simulated from its term list."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from compdb.score.model.evidence import Floats, Ints, Ngrams
from compdb.score.model.ranking import (
    Background,
    Ranker,
    corpus_step,
    decision_step,
    vote_step,
    word_step,
)
from compdb.score.model.ranking.candidates import Candidates
from compdb.score.model.ranking.votes import cast_votes
from compdb.score.model.variants import Variants, group_variants
from compdb.text.analysis.lemmas import lemmatiser
from compdb.text.analysis.sentences import Sentence
from compdb.text.counting.identity import MAX_LABEL_WORDS
from scripts.labelled import Domain, count, spellings

Decisions = dict[str, bool]  # by lemmas: whether it was accepted


@dataclass(frozen=True)
class Trial:
    """A text's candidates, with the truth about each and the decisions so far."""

    domain: Domain
    counted: list[str]  # the lemmas of all n-grams that a decision could be on
    entry: dict[str, int]  # the place of each term-shaped n-gram's entry, by its lemmas
    # One item for each entry: the head of a group of variants.
    ngrams: Ngrams
    variants: Variants
    forms: list[set[str]]  # as the domain's gold has them
    is_term: NDArray[np.bool_]
    undecided: NDArray[np.bool_]
    background: Background

    @classmethod
    def of(cls, domain: Domain, counted: Ngrams | None = None, whole: bool = False) -> "Trial":
        """Of a manual it has only the candidates in the labelled passages, as `top --in` would
        list them; or with `whole` its phrases, to be compared with its authors' entries."""
        counted = counted or count(domain.sentences, domain.language, domain.marks)
        words = counted.take(np.flatnonzero(counted.words == 1))
        steps = dict(zip(words.lemmas, word_step(words.evidence).tolist(), strict=True))
        shaped = counted.take(np.flatnonzero(counted.is_ranked))
        groups = group_variants(shaped)
        known, gold = counted.lemmas, domain.entries if whole else domain.gold
        if domain.labelled is not None:
            runs = _runs(domain.sentences[place] for place in domain.labelled)
            known = [lemmas for lemmas in known if lemmas in runs]
            is_wanted = shaped.words > 1 if whole else [lemmas in runs for lemmas in shaped.lemmas]
            shaped = shaped.take(np.flatnonzero(np.isin(groups.head, groups.head[is_wanted])))
            groups = group_variants(shaped)
        heads, places = np.unique(groups.head, return_inverse=True)
        forms: list[set[str]] = [set() for _ in heads]
        members = [{lemmas} for lemmas in shaped.lemmas] if domain.is_manual else spellings(shaped)
        for place, spelled in zip(places.tolist(), members, strict=True):
            forms[place] |= spelled
        own = np.arange(len(heads))
        return cls(
            domain,
            known,
            dict(zip(shaped.lemmas, places.tolist(), strict=True)),
            shaped.take(heads),
            Variants(groups.key[heads], own, groups.frequency[heads], groups.evidence[heads]),
            forms,
            np.array([not gold.isdisjoint(spelled) for spelled in forms]),
            np.ones(len(heads), bool),
            Background(corpus_step(words.evidence.sum()), steps),
        )

    @property
    def language(self) -> str:
        return self.domain.language

    def alone(self) -> "Trial":
        """A manual's labelled passages, as if they were the whole corpus."""
        return Trial.of(self.domain.passages())

    def candidates(self, rows: Ints | None = None) -> Candidates:
        ngrams, evidence = self.ngrams, self.variants.evidence
        if rows is not None:
            ngrams, evidence = ngrams.take(rows), evidence[rows]
        return Candidates(ngrams, evidence, self.background, self.language)

    def scores(self, ranker: Ranker) -> tuple[Floats, NDArray[np.bool_]]:
        return ranker.score(self.ngrams, self.variants, self.background)

    def after(self, decisions: Decisions) -> "Trial":
        """The same corpus with these decisions, and no others."""
        present = [lemmas for lemmas in self.counted if lemmas in decisions]
        verdicts = np.array([decisions[lemmas] for lemmas in present], bool)
        votes, totals = cast_votes(present, verdicts, self.language)
        steps = dict(zip(votes, vote_step(list(votes.values())).tolist(), strict=True))
        summary = decision_step(totals, self.background.words)
        undecided = np.ones(len(self.ngrams), bool)
        undecided[[self.entry[lemmas] for lemmas in present if lemmas in self.entry]] = False
        background = replace(self.background, votes=steps, decisions=summary)
        return replace(self, undecided=undecided, background=background)

    def listed(self, scores: Floats, phrases_only: bool) -> Ints:
        """The undecided entries, best first."""
        order = np.argsort(-scores, kind="stable")
        return order[(self.undecided & (self.ngrams.words > phrases_only))[order]]

    def verdicts(self, places: Ints) -> Decisions:
        return {self.ngrams.lemmas[place]: bool(self.is_term[place]) for place in places}

    def some_terms(self, share: float, random: np.random.Generator) -> list[str]:
        terms = sorted(self.domain.gold)
        return [terms[place] for place in random.permutation(len(terms))[: int(share * len(terms))]]


def _runs(sentences: Iterable[Sentence]) -> set[str]:
    return {
        " ".join(lemmas[first : first + words])
        for lemmas in (sentence.lemmas.split(" ") for sentence in sentences)
        for first in range(len(lemmas))
        for words in range(1, MAX_LABEL_WORDS + 1)
    }


def imported(terms: Iterable[str], language: str) -> Decisions:
    return dict.fromkeys(map(lemmatiser(language).lemmas, terms), True)


def general_dictionary(trial: Trial, random: np.random.Generator) -> Decisions:
    """The 100,000 commonest words, and one in twenty of the corpus's phrases of common words."""
    rows = trial.candidates()
    common = ~rows.holds(rows.known.zipf < 4.5) & (trial.ngrams.words > 1)
    phrases = np.flatnonzero(common & (random.random(len(rows)) < 0.05))
    return _commonest_words(trial.language) | {trial.ngrams.lemmas[row]: True for row in phrases}


@cache
def _commonest_words(language: str) -> Decisions:
    from wordfreq import top_n_list

    return imported(top_n_list(language, 100_000), language)
