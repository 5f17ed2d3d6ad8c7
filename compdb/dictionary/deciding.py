"""A person's decisions and edits. The rules are in `sql/schema/`, which SQL clients call too."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from compdb.database.connection import Store
from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.operations import person
from compdb.dictionary.spelling import tidy
from compdb.errors import NotFoundError
from compdb.text.languages.tags import require_language

Entry = dict[str, Any]  # a row of compdb.dictionary
WholeEntry = dict[str, Any]  # as the SQL function compdb.entry gives it


def _for_all(store: Store, statement: str, terms: Sequence[str], **values: Any) -> list[Entry]:
    terms = list(map(tidy, terms))
    return store.records(statement, terms=terms, lemmas=entry_lemmas(store, terms), **values)


def _named(store: Store, term: str) -> dict[str, str]:
    return {"term": tidy(term), "lemmas": entry_lemmas(store, [tidy(term)])[0]}


def decide(
    store: Store, terms: Sequence[str], status: str, by: str | None, note: str | None
) -> list[Entry]:
    return _for_all(store, "decide", terms, status=status, by=person(by), note=note)


def undo(store: Store, terms: Sequence[str], by: str | None) -> list[Entry]:
    return _for_all(store, "undo", terms, by=person(by))


def split(store: Store, terms: Sequence[str], by: str | None) -> list[Entry]:
    return _for_all(store, "split", terms, by=person(by))


def set_translation(
    store: Store,
    term: str,
    language: str,
    translation: str,
    usage: str | None,
    by: str | None,
    sense: int | None = None,
) -> list[dict[str, Any]]:
    language = require_language(language)
    values = {"language": language, "translation": translation, "usage": usage, "sense": sense}
    return store.records("set_translation", **_named(store, term), **values, by=person(by))


def fill_translations(
    store: Store, offered: Iterable[tuple[int, str, str]], by: str | None, origin: str = "memory"
) -> list[tuple[int, str, str]]:
    """Store preferred translations, each an entry's id, a language and a text, and give those
    stored. An entry that has a preferred one by now is passed over, as is a text that someone
    forbade or deleted."""
    by_language: dict[str, dict[int, str]] = defaultdict(dict)
    for entry_id, language, text in offered:
        by_language[language].setdefault(entry_id, text)
    with store.transaction():
        return [
            (entry_id, language, texts[entry_id])
            for language, texts in by_language.items()
            for entry_id in store.value(
                "fill_translations",
                ids=list(texts),
                language=language,
                texts=list(texts.values()),
                origin=origin,
                by=person(by),
            )
        ]


def require_entry(store: Store, term: str) -> WholeEntry:
    if entry := store.value("whole_entry", **_named(store, term)):
        return entry
    similar = ", ".join(
        f"'{row.term}'" for row in store.rows("similar_entries", **_named(store, term))
    )
    cure = f"It has {similar}." if similar else "Accept the term first."
    raise NotFoundError(f"The dictionary has no entry '{term}'. {cure}")


def edit_entry(
    store: Store,
    term: str,
    changes: Mapping[str, Any],
    by: str | None,
    seen: Mapping[str, Any] | None = None,
) -> WholeEntry | None:
    """The entry afterwards; None if nothing is left of it."""
    spelling = changes.get("term")
    return store.value(
        "edit_entry",
        **_named(store, term),
        changes=json.dumps(changes),
        seen=None if seen is None else json.dumps(seen),
        new_lemmas=_named(store, spelling)["lemmas"] if isinstance(spelling, str) else None,
        by=person(by),
    )
