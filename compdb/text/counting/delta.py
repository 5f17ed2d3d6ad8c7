"""Adds occurrences up into signed changes to the stored counts.

`frequency` counts every occurrence. `evidence` counts each distinct sentence of the corpus once, so
that boilerplate and revisions add none; spellings and all `COUNTERS` are counted the same way.
"""

from collections import Counter
from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from compdb.runtime.byte_column import ByteColumn
from compdb.text.counting import counters
from compdb.text.counting.forms import packed_forms
from compdb.text.counting.occurrences import Occurrences
from compdb.text.counting.token_table import Ints


@dataclass(frozen=True)
class Delta:
    """Signed changes to the counts of some n-grams, as columns."""

    # One item for each n-gram that changes, in the order of their ids.
    ids: Ints
    words: Ints
    lemmas: ByteColumn
    frequency: Ints
    documents: Ints
    counts: dict[str, Ints]  # by the names of `COUNTERS`
    forms: ByteColumn  # see `compdb.text.counting.forms`
    # One item for each extended pattern of an n-gram, in the same order.
    context_ngram: Ints
    context: Ints
    context_frequency: Ints
    acronyms: Counter[tuple[int, int]]


class SeenNgrams:
    """The n-grams already counted for a document that spans several deltas."""

    def __init__(self) -> None:
        self._ids = np.empty(0, np.int64)

    def add(self, ids: Ints) -> NDArray[np.bool_]:
        """Remember the sorted `ids`, and say which are new."""
        places = np.searchsorted(self._ids, ids)
        new = places == len(self._ids)
        new[~new] = self._ids[places[~new]] != ids[~new]
        self._ids = np.insert(self._ids, places[new], ids[new])
        return new


def first_listings(keys: Sequence[Hashable], wanted: Container[Hashable]) -> NDArray[np.bool_]:
    """True at the first place of each wanted key: the `unique` of `tally`."""
    places = {key: place for place, key in reversed(list(enumerate(keys))) if key in wanted}
    flags = np.zeros(len(keys), bool)
    flags[list(places.values())] = True
    return flags


def tally(
    found: Occurrences,
    document: Ints,
    unique: NDArray[np.bool_],
    sign: int = 1,
    seen: SeenNgrams | None = None,
) -> Delta:
    """Add the sentences, or with `sign` -1 take them away.

    For each sentence, `document` numbers its document (negative: leave it out), and `unique` says
    whether it is entering the corpus for the first time, or leaving it for good.
    """
    counted = document[found.sentence] >= 0
    fresh = (unique[found.sentence] | found.by_markup) & counted
    ngram, size = found.ngram.astype(np.int64), len(found.ids)
    frequency = np.bincount(ngram[counted], minlength=size)
    kept = np.flatnonzero(frequency)

    def total(counter: counters.CounterColumn) -> Ints:
        weights = np.broadcast_to(counter.weights(found), fresh.shape)
        chosen = np.flatnonzero((counted if counter.every_line else fresh) & (weights != 0))
        return sign * np.bincount(ngram[chosen], weights[chosen], size).astype(np.int64)[kept]

    pairs = np.unique(ngram[counted] << 32 | document[found.sentence][counted], return_counts=True)
    documents = np.bincount(pairs[0] >> 32, minlength=size)[kept]
    if seen is not None:
        documents *= seen.add(found.ids[kept])
    contexts, context_frequency = np.unique(
        ngram[counted] << 32 | found.context[counted], return_counts=True
    )

    form_evidence = sign * np.bincount(found.form[fresh & (found.form >= 0)])
    spelled = np.flatnonzero(form_evidence)
    spelled = spelled[np.argsort(found.form_ngram[spelled], kind="stable")]
    forms = packed_forms(
        [*map(found.forms.__getitem__, spelled.tolist())],
        form_evidence[spelled],
        np.searchsorted(kept, found.form_ngram[spelled]),
        len(kept),
    )

    counts = {counter.name: total(counter) for counter in counters.COUNTERS}
    acronyms: Counter[tuple[int, int]] = Counter()
    for sentence, short, long in found.acronyms:
        if unique[sentence] and document[sentence] >= 0:
            acronyms[short, long] += sign

    return Delta(
        ids=found.ids[kept],
        words=found.words[kept],
        lemmas=found.lemmas[kept],
        frequency=sign * frequency[kept],
        documents=sign * documents,
        counts=counts,
        forms=forms,
        context_ngram=found.ids[contexts >> 32],
        context=contexts & 0xFFFFFFFF,
        context_frequency=sign * context_frequency,
        acronyms=acronyms,
    )
