"""The page's rows: a term with its counts and the entry that a decision on it goes to."""

from collections.abc import Sequence
from dataclasses import dataclass

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.database.constants import MAX_TERM_LENGTH
from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.spelling import tidy
from compdb.dictionary.states import parse_state
from compdb.errors import UsageError
from compdb.web.snapshots import Id, Snapshot, Text


@dataclass(frozen=True)
class Name:
    """A candidate has `lemmas`, and any entry that covers it decides it. Without them the term is
    one that a person typed, which means that spelling alone."""

    term: Text
    lemmas: Text | None = None
    entry: Id | None = None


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


def entry_ids(store: Store, names: Sequence[Name], lemmas: list[str]) -> list[int | None]:
    with store.transaction():
        store.run("use_indexes_only")
        return store.value(
            "review_entry_ids",
            terms=[name.term for name in names],
            lemmas=lemmas,
            ids=[name.entry for name in names],
            are_typed=[not name.lemmas for name in names],
        )


def rows_for(store: Store, names: Sequence[Name]) -> list[Record]:
    with store.transaction(snapshot=True):
        lemmas = lemmas_of(store, names)
        ids = entry_ids(store, names, lemmas)
        states = (parse_state(row.state) for row in store.rows("review_states", ids=ids))
        snapshots: dict[int | None, Snapshot] = {s.id: Snapshot.of(s) for s in states}
        counted = store.records("review_counted", lemmas=lemmas)
    return [
        counts | vars(snapshots.get(id_) or Snapshot(name.term)) | {"typed": not name.lemmas}
        for name, id_, counts in zip(names, ids, counted, strict=True)
    ]


def candidate_rows(store: Store, candidates: Sequence[Record]) -> list[Record]:
    return rows_for(store, [Name(each["term"], each["lemmas"]) for each in candidates])
