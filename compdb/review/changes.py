"""Saves what a reviewer did to a term, unless someone else changed the same thing first.

A change holds the term as the reviewer saw it and as they want it. So an undo is the same change
reversed, and one that arrives twice, because its answer was lost, does nothing the second time.
"""

from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from compdb.counting.identity import variant_key
from compdb.dictionary.matching import entry_lemmas
from compdb.errors import ConflictError, UsageError
from compdb.store.browsing import Record
from compdb.store.connection import Store
from compdb.termfiles.records import Translation

Text = Annotated[str, Field(max_length=10_000)]


@dataclass(frozen=True)
class State:
    term: Text
    status: Literal["undecided", "accepted", "rejected", "deferred"] = "undecided"
    note: Text = ""
    translations: frozenset[Translation] = frozenset()
    by: Text | None = None
    source: Text | None = None

    @classmethod
    def of(cls, row: Record) -> "State":
        translations = frozenset(Translation(**each) for each in row["translations"])
        return cls(row["term"], row["status"], row["note"], translations, row["by"], row["source"])

    def in_languages(self, languages: set[str]) -> set[Translation]:
        return {each for each in self.translations if each.language in languages}


@dataclass(frozen=True)
class Change:
    lemmas: Text
    seen: State
    wanted: State


def save(store: Store, change: Change, by: str) -> Record:
    """The term's state as it is now, and the `problem` if the change was not made."""
    try:
        with store.transaction():
            term = _apply(store, change, by)
            return {"stored": _stored(store, change.lemmas, term), "problem": None}
    except (ConflictError, UsageError) as error:
        stored = _stored(store, change.lemmas, change.seen.term)
        is_conflict = isinstance(error, ConflictError)
        return {"stored": stored, "problem": str(error), "conflict": is_conflict}


def _stored(store: Store, lemmas: str, *spellings: str) -> Record:
    """The entry for the first spelling that has one, locked; else an undecided term."""
    for term in dict.fromkeys(spellings):
        if entries := store.records("review_lock_entry", term=term, lemmas=lemmas):
            return entries[0]
    return asdict(State(spellings[0])) | {"translations": [], "entry": None}


def _apply(store: Store, change: Change, by: str) -> str:
    """Gives the spelling under which the term ends up."""
    seen, wanted, lemmas = change.seen, change.wanted, change.lemmas
    stored = _stored(store, lemmas, seen.term, wanted.term)
    now, entry = State.of(stored), stored["entry"]
    _check(seen, wanted, now, by)

    term = now.term
    if wanted.term not in (seen.term, now.term):
        term, lemmas = _respelled(store, wanted.term, lemmas)
        if entry:
            store.run("review_respell", id=entry, term=term, lemmas=lemmas, by=by)
    which = {"term": term, "lemmas": lemmas, "by": by}

    status = now.status if wanted.status == seen.status else wanted.status
    if status != now.status and (status == "undecided" or (wanted.source and not now.source)):
        store.run("undo", **which)  # which gives the last word back to an imported source
        now = State.of(_stored(store, lemmas, term))
        status = now.status if status == "undecided" else status
    note = wanted.note if wanted.note not in (seen.note, now.note) else None
    added = wanted.translations - seen.translations - now.translations
    if status != now.status or note is not None or (added and not entry):
        store.run("decide", status=status, note=note, **which)

    removed = (seen.translations - wanted.translations) & now.translations
    for each, usage in [*((t, None) for t in removed), *((t, t.usage) for t in added)]:
        store.run(
            "set_translation", language=each.language, translation=each.text, usage=usage, **which
        )
    if status == "undecided":
        store.run("review_forget_empty_entry", term=term)
    return term


def _check(seen: State, wanted: State, now: State, by: str) -> None:
    """What the reviewer changed must still be as they saw it, or already as they want it."""
    who = f"The import “{now.source}”" if now.source else now.by or "Someone else"
    is_anothers = now.status != "undecided" and now.by not in (seen.by, by)
    if wanted.status not in (seen.status, now.status) and (
        now.status != seen.status or is_anothers
    ):
        did = "took back the decision on" if now.status == "undecided" else now.status
        raise ConflictError(f"{who} {did} “{now.term}” in the meantime.")
    languages = {each.language for each in seen.translations ^ wanted.translations}
    parts: dict[str, list[Any]] = {
        "spelling": [state.term for state in (seen, wanted, now)],
        "note": [state.note for state in (seen, wanted, now)],
        "translation": [state.in_languages(languages) for state in (seen, wanted, now)],
    }
    for name, (old, new, stored) in parts.items():
        if old != new and stored not in (old, new):
            raise ConflictError(f"Someone changed the {name} of “{now.term}” in the meantime.")


def _respelled(store: Store, typed: str, old_lemmas: str) -> tuple[str, str]:
    term = store.value("review_tidy", term=typed)
    [lemmas] = entry_lemmas(store, [term])
    if variant_key(lemmas) != variant_key(old_lemmas):
        raise UsageError(f"“{term}” is another term, not a spelling of this one. Add it instead.")
    if store.value("review_spelling_is_taken", term=term):
        raise UsageError(f"“{term}” has an entry of its own. Search for it, and decide there.")
    return term, lemmas
