"""Applies a delta to the count tables, and queues what it changed for the next rescore."""

from json.encoder import encode_basestring

import numpy as np

from compdb.counting.delta import Delta
from compdb.counting.occurrences import collision
from compdb.counting.token_table import Ints
from compdb.store.connection import Store

# Past this share of the corpus, a full rescore is as cheap as following a list of changes.
_SHARE_WORTH_LISTING = 0.15


def _to_json(forms: dict[str, int]) -> str:
    """Four times as fast as `json.dumps`, which sets up an encoder for each call."""
    return "{" + ",".join([f"{encode_basestring(form)}:{n}" for form, n in forms.items()]) + "}"


def merge(store: Store, delta: Delta) -> None:
    """Call this in a transaction, with the writer lock held."""
    if not len(delta.ids):
        return
    lengths = np.flatnonzero(np.bincount(delta.words)).tolist()
    inserted = np.concatenate([_merge_ngrams(store, delta, words) for words in lengths])
    # The contexts of a new n-gram need not be looked for.
    is_new = np.isin(delta.context_ngram, inserted)
    for name, rows in (("insert_contexts", is_new), ("merge_contexts", ~is_new)):
        ids, codes = delta.context_ngram[rows], delta.context[rows]
        store.columns(name, ids=ids, codes=codes, frequency=delta.context_frequency[rows])
    for name, changes in (("merge_spellings", delta.spellings), ("merge_acronyms", delta.acronyms)):
        if changes:
            firsts, seconds = map(list, zip(*changes, strict=True))
            store.run(name, firsts=firsts, seconds=seconds, evidence=list(changes.values()))
    _queue(store, delta)


def _merge_ngrams(store: Store, delta: Delta, words: int) -> Ints:
    """Gives the ids of those that are new."""
    rows = np.flatnonzero(delta.words == words)
    places = rows.tolist()
    ids, lemmas = delta.ids[rows], "\n".join([delta.lemmas[place] for place in places])
    frequency = delta.frequency[rows]
    counts = {name: column[rows] for name, column in delta.counts.items()}
    merged = store.columns(
        "merge_ngrams",
        words=words,
        ids=ids,
        lemmas=lemmas,
        frequency=frequency,
        documents=delta.documents[rows],
        forms="\n".join([_to_json(f) if (f := delta.forms[place]) else "" for place in places]),
        **counts,
    )
    if len(merged.inserted) + merged.updated + merged.deleted != len(rows):
        clash = store.columns("colliding_ngram", ids=ids, lemmas=lemmas)
        raise collision(clash.lemmas, clash.other)
    store.run(
        "merge_total",
        words=words,
        ngrams=len(merged.inserted) - merged.deleted,
        frequency=int(frequency.sum()),
        evidence=int(counts["evidence"].sum()),
    )
    return merged.inserted


def _queue(store: Store, delta: Delta) -> None:
    words = abs(int(delta.frequency[delta.words == 1].sum()))
    pending, corpus = store.row("pending_words")
    lists = {"ids": delta.ids, "frequency": delta.frequency, "evidence": delta.counts["evidence"]}
    is_listed = pending + words <= _SHARE_WORTH_LISTING * corpus
    store.columns("queue_change", words=words, **(lists if is_listed else dict.fromkeys(lists)))
