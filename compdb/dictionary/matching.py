"""Ties dictionary entries to the n-grams that they stand for."""

from compdb.database.connection import Store
from compdb.text.analysis.lemmas import lemmatiser


def entry_lemmas(store: Store, terms: list[str]) -> list[str]:
    """The lemmas of each term; an empty string for one with no word in it."""
    lemmas = list(map(lemmatiser(store.language).lemmas, terms))
    if store.value("has_pretagged_text"):
        # CoNLL-U brings its own lemmas, which only the stored spellings can tell.
        stored = store.value("stored_lemmas", terms=terms)
        lemmas = [theirs or ours for theirs, ours in zip(stored, lemmas, strict=True)]
    return lemmas


def rematch_entries(store: Store) -> None:
    """Settle the lemmas that SQL had to guess, or that CoNLL-U text may have changed.

    This commits at once, so that no decision waits for the rescore that follows.
    """
    if entries := store.rows("doubtful_entries"):
        lemmas = entry_lemmas(store, [entry.term for entry in entries])
        changed = {
            entry.id: new or entry.lemmas
            for entry, new in zip(entries, lemmas, strict=True)
            if entry.provisional or new != entry.lemmas
        }
        store.run("rematch_entries", ids=list(changed), lemmas=list(changed.values()))
