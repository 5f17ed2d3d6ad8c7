"""Splits deltas by ranges of ids, and adds them up, so that each range can be merged apart."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from compdb.runtime.byte_column import ByteColumn
from compdb.text.analysis.tokens import fold
from compdb.text.counting.delta import Delta
from compdb.text.counting.forms import summed_forms, unpacked_forms
from compdb.text.counting.occurrences import collision
from compdb.text.counting.token_table import Ints


def split(delta: Delta, ranges: int) -> Iterator[Delta]:
    """Ids are hashes, so equal ranges get equal shares. The first also gets the acronyms."""
    bounds = np.arange(1, ranges) * (np.iinfo(np.int64).max // ranges)

    def slices(ids: Ints) -> list[slice]:
        return [slice(*ends) for ends in pairwise([0, *np.searchsorted(ids, bounds), len(ids)])]

    acronyms = delta.acronyms
    for rows, contexts in zip(slices(delta.ids), slices(delta.context_ngram), strict=True):
        yield Delta(
            ids=delta.ids[rows],
            words=delta.words[rows],
            lemmas=delta.lemmas[rows],
            frequency=delta.frequency[rows],
            documents=delta.documents[rows],
            counts={name: column[rows] for name, column in delta.counts.items()},
            forms=delta.forms[rows],
            context_ngram=delta.context_ngram[contexts],
            context=delta.context[contexts],
            context_frequency=delta.context_frequency[contexts],
            acronyms=acronyms,
        )
        acronyms = Counter()


def pack(delta: Delta) -> bytes:
    """Serialise a delta for another worker, so that the main process only passes bytes on."""
    return pickle.dumps(_converted(vars(delta), _narrowed))


def unpack(packed: bytes) -> Delta:
    return Delta(**_converted(pickle.loads(packed), lambda column: column.astype(np.int64)))


def _converted(fields: dict[str, Any], convert: Any) -> dict[str, Any]:
    columns = {name: convert(each) for name, each in fields.items() if isinstance(each, np.ndarray)}
    counts = {name: convert(each) for name, each in fields["counts"].items()}
    return fields | columns | {"counts": counts}


def _narrowed(column: Ints) -> NDArray[Any]:
    return column.astype(np.min_scalar_type(-1 - int(np.abs(column).max(initial=0))))


def summed(deltas: Sequence[Delta], texts: Sequence[int] = ()) -> Delta:
    """Neighbours with the same number in `texts` are parts of one document.

    What adds up to no occurrence is left out. The deltas themselves need not be ordered.
    """
    unordered = np.concatenate([delta.ids for delta in deltas])
    order = np.argsort(unordered, kind="stable")
    is_first = np.diff(unordered[order], prepend=-1) > 0
    firsts, repeats = np.flatnonzero(is_first), np.flatnonzero(~is_first)

    def joined(columns: Iterable[Ints]) -> Ints:
        return np.concatenate(list(columns))[order]

    lemmas = ByteColumn.chained([delta.lemmas for delta in deltas])[order]
    _check_same(lemmas[repeats - 1], lemmas[repeats])
    documents = joined(delta.documents for delta in deltas)
    if texts:
        text = np.repeat(texts, [len(delta.ids) for delta in deltas])[order]
        documents[repeats[text[repeats] == text[repeats - 1]]] = 0

    frequency = np.add.reduceat(joined(delta.frequency for delta in deltas), firsts)
    kept = np.flatnonzero(frequency)
    ids = unordered[order[firsts]]
    forms = ByteColumn.chained([delta.forms for delta in deltas])[order]
    row, context, context_frequency = _summed_contexts(deltas, ids)
    acronyms: Counter[tuple[int, int]] = Counter()
    for delta in deltas:
        acronyms.update(delta.acronyms)
    return Delta(
        ids=ids[kept],
        words=joined(delta.words for delta in deltas)[firsts[kept]],
        lemmas=lemmas[firsts[kept]],
        frequency=frequency[kept],
        documents=np.add.reduceat(documents, firsts)[kept],
        counts={
            name: np.add.reduceat(joined(delta.counts[name] for delta in deltas), firsts)[kept]
            for name in deltas[0].counts
        },
        forms=summed_forms(forms, np.cumsum(is_first) - 1, len(ids))[kept],
        context_ngram=ids[row],
        context=context,
        context_frequency=context_frequency,
        acronyms=acronyms,
    )


def _check_same(lemmas: ByteColumn, repeated: ByteColumn) -> None:
    if not lemmas.equals(repeated):
        pairs = zip(lemmas.texts(), repeated.texts(), strict=True)
        raise next(collision(one, other) for one, other in pairs if one != other)


def _summed_contexts(deltas: Sequence[Delta], ids: Ints) -> tuple[Ints, Ints, Ints]:
    keys = np.concatenate(
        [np.searchsorted(ids, delta.context_ngram) << 32 | delta.context for delta in deltas]
    )
    order = np.argsort(keys, kind="stable")
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    changes = np.concatenate([delta.context_frequency for delta in deltas])[order]
    frequency = np.add.reduceat(changes, firsts)
    kept = keys[order[firsts[frequency != 0]]]
    return kept >> 32, kept & 0xFFFFFFFF, frequency[frequency != 0]


def spellings_of(delta: Delta) -> dict[tuple[str, str], int]:
    """The change in evidence of each folded spelling of a word, with its lemma."""
    evidence = delta.counts["evidence"]
    spellings: Counter[tuple[str, str]] = Counter()
    rows = np.flatnonzero((delta.words == 1) & (evidence != 0))
    columns = delta.lemmas[rows].texts(), evidence[rows].tolist(), unpacked_forms(delta.forms[rows])
    for lemma, total, forms in zip(*columns, strict=True):
        spellings[lemma, lemma] += total
        for spelling, change in (forms or {}).items():
            spellings[lemma, lemma] -= change
            spellings[fold(spelling), lemma] += change
    return {pair: change for pair, change in spellings.items() if change}
