"""A person's decisions. The rules are in `sql/schema/`, which SQL clients call too."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.operations import person
from compdb.store.connection import Store

Entry = dict[str, Any]  # a row of compdb.dictionary


def _for_each(store: Store, statement: str, terms: Sequence[str], **values: Any) -> list[Entry]:
    """All or none."""
    terms = [unicodedata.normalize("NFC", term) for term in terms]
    with store.transaction():
        return [
            row
            for term, lemmas in zip(terms, entry_lemmas(store, terms), strict=True)
            for row in store.records(statement, term=term, lemmas=lemmas, **values)
        ]


def decide(
    store: Store, terms: Sequence[str], status: str, by: str | None, note: str | None
) -> list[Entry]:
    return _for_each(store, "decide", terms, status=status, by=person(by), note=note)


def undo(store: Store, terms: Sequence[str], by: str | None) -> list[Entry]:
    return _for_each(store, "undo", terms, by=person(by))


def set_translation(
    store: Store, term: str, language: str, translation: str, usage: str | None, by: str | None
) -> list[dict[str, Any]]:
    values = {"language": language, "translation": translation, "usage": usage, "by": person(by)}
    return _for_each(store, "set_translation", [term], **values)
