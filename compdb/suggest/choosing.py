"""The terms that suggestions are asked for: those typed, or those that pass the filters."""

import re
from collections.abc import Iterable

from compdb.database.connection import Store
from compdb.database.constants import MAX_TERM_LENGTH
from compdb.database.selection import Selection, select_candidates
from compdb.dictionary.exporting import accepted_entries
from compdb.errors import UsageError
from compdb.suggest.model.readings import MAX_PHRASE_WORDS
from compdb.suggest.model.segments import source_side


def choose_terms(
    store: Store, typed: str | Iterable[str] | None, selection: Selection, accepted: bool
) -> list[str]:
    if typed is not None:
        filters = (selection.limit, selection.words, selection.within, selection.not_within)
        if any(filters) or selection.since or selection.kinds:
            raise UsageError("Name terms, or choose them with filters such as --in; not both.")
        return typed_terms(store, typed)
    if not accepted:
        return [row["term"] for row in select_candidates(store, selection)]
    return [row["term"] for row in accepted_entries(store, selection)]


def typed_terms(store: Store, typed: str | Iterable[str]) -> list[str]:
    terms, language = [typed] if isinstance(typed, str) else list(typed), store.language
    for term in terms:
        if not any(map(str.isalpha, term)):
            raise UsageError(f"'{term[:40]}' has no word in it. Give a word or a phrase.")
        if re.search(r"[\0\ud800-\udfff]", term):
            raise UsageError(f"{term[:40]!a} is not valid text. Type it again.")
        if len(term) > MAX_TERM_LENGTH or len(source_side(term, language).keys) > MAX_PHRASE_WORDS:
            raise UsageError(
                f"'{term[:40]}…' is too long for a term. Give at most {MAX_PHRASE_WORDS} words and "
                f"{MAX_TERM_LENGTH} characters."
            )
    return terms
