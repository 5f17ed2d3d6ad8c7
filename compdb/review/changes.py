"""Saves what a reviewer did to a term, unless someone else changed the same thing first.

A change holds the term as the reviewer saw it and as they want it. So an undo is the same change
reversed, and one that arrives twice, because its answer was lost, does nothing the second time.
"""

from collections.abc import Set
from dataclasses import asdict, dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from compdb.counting.identity import variant_key
from compdb.dictionary import deciding
from compdb.dictionary.matching import entry_lemmas
from compdb.dictionary.states import lock_states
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
            store.run("review_wait_for_term", lemmas=change.lemmas)
            term = _apply(store, change, by)
            return {"stored": _stored(store, change.lemmas, State(term)), "problem": None}
    except (ConflictError, UsageError) as error:
        stored = _stored(store, change.lemmas, change.seen)
        is_conflict = isinstance(error, ConflictError)
        return {"stored": stored, "problem": str(error), "conflict": is_conflict}


def _stored(store: Store, lemmas: str, seen: State) -> Record:
    """The entry that the reviewer saw, locked; else an undecided term."""
    entry = store.value("review_entry_id", term=seen.term, lemmas=lemmas, had_entry=bool(seen.by))
    if entry and lock_states(store, [entry]):
        return store.records("review_entry", id=entry)[0]
    return asdict(State(seen.term)) | {"translations": [], "entry": None}


def _apply(store: Store, change: Change, by: str) -> str:
    """Gives the spelling under which the term ends up."""
    seen, wanted, lemmas = change.seen, change.wanted, change.lemmas
    stored = _stored(store, lemmas, seen)
    if not stored["entry"] and (resent := _stored(store, lemmas, wanted))["by"] == by:
        stored = resent
    now = State.of(stored)
    _check(seen, wanted, now, by)

    term = now.term
    if wanted.term not in (seen.term, now.term):
        term = _respelled(store, wanted.term, lemmas)
        if stored["entry"]:
            deciding.edit_entry(store, now.term, {"term": term}, by)
    if wanted.status not in (seen.status, now.status):
        _decide(store, term, now, wanted, by)
    if wanted.note not in (seen.note, now.note):
        deciding.edit_entry(store, term, {"note": wanted.note}, by)

    added = wanted.translations - seen.translations - now.translations
    removed = (seen.translations - wanted.translations) & now.translations
    if added or removed:
        _translate(store, term, added, removed, by)
    return term


def _decide(store: Store, term: str, now: State, wanted: State, by: str) -> None:
    """Taking one's own decisions back gives the last word to whoever had it before."""
    status = now.status
    if wanted.status == "undecided" or wanted.source or wanted.by not in (None, now.by, by):
        is_own = True
        while status != "undecided" and is_own:
            [entry] = deciding.undo(store, [term], by)
            status, is_own = entry["status"], entry["decided_by"] == by and not entry["source"]
    if wanted.status not in ("undecided", status):
        deciding.decide(store, [term], wanted.status, by, None)


def _translate(
    store: Store, term: str, added: Set[Translation], removed: Set[Translation], by: str
) -> None:
    """New translations go to the first sense."""
    entry = deciding.find_entry(store, term)
    senses = entry["senses"] if entry else [{"translations": []}]
    for sense in senses:
        own = {
            Translation(t["language"], t["translation"], t["usage"]) for t in sense["translations"]
        }
        sense["translations"] = [
            {"language": each.language, "translation": each.text, "usage": each.usage}
            for each in (own - removed) | (added if sense is senses[0] else set())
        ]
    deciding.edit_entry(store, term, {"senses": senses}, by)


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


def _respelled(store: Store, typed: str, old_lemmas: str) -> str:
    term = store.value("review_tidy", term=typed)
    [lemmas] = entry_lemmas(store, [term])
    if variant_key(lemmas) != variant_key(old_lemmas):
        raise UsageError(f"“{term}” is another term, not a spelling of this one. Add it instead.")
    if store.value("review_spelling_is_taken", term=term):
        raise UsageError(f"“{term}” has an entry of its own. Search for it, and decide there.")
    return term
