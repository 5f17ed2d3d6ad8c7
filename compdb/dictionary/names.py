"""Finds the entries that rows of a list, or typed terms, stand for."""

from collections.abc import Sequence

from compdb.database.connection import Store
from compdb.database.constants import MAX_TERM_LENGTH
from compdb.dictionary.intents import Name
from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.spelling import tidy
from compdb.errors import UsageError


def checked_term(store: Store, typed: str) -> str:
    term = tidy(typed)
    if len(term) > MAX_TERM_LENGTH:
        raise UsageError(f"A term can have at most {MAX_TERM_LENGTH} characters.")
    if not entry_lemmas(store, [term])[0]:
        raise UsageError(f"“{term}” is no term: it has no word in it.")
    return term


def lemmas_of(store: Store, names: Sequence[Name]) -> list[str]:
    typed = iter(entry_lemmas(store, [name.term for name in names if not name.lemmas]))
    return [name.lemmas or next(typed) for name in names]


def entry_ids(
    store: Store, names: Sequence[Name], lemmas: list[str], verdicts: Sequence[str | None]
) -> list[int | None]:
    """A verdict can change what a typed term means: to accept "White House" leaves a rejected
    "white house" alone."""
    with store.transaction():
        store.run("use_indexes_only")
        return store.value(
            "review_entry_ids",
            terms=[name.term for name in names],
            lemmas=lemmas,
            ids=[name.entry for name in names],
            verdicts=list(verdicts),
            are_typed=[not name.lemmas for name in names],
        )
