"""`compdb suggest --adopt`: makes confident suggestions the translations of accepted terms."""

from collections.abc import Sequence
from dataclasses import dataclass

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.dictionary.deciding import fill_translations
from compdb.dictionary.operations import current_operation, dictionary_operation
from compdb.errors import UsageError
from compdb.runtime.workers import HERE, Workers
from compdb.suggest.memory import serving_memories
from compdb.suggest.suggesting import Progress, suggest
from compdb.suggest.terms import Terms

CONFIDENT = 0.85


@dataclass(frozen=True)
class Adoption:
    """What `adopt` stored, and what it left."""

    operation: int | None  # for `compdb revert`; None if nothing was adopted
    adopted: list[Record]  # rows of `suggest`
    left: list[Record]  # `term, language, reason, translation, confidence`: still untranslated


def adopt(
    store: Store,
    terms: Sequence[str],
    languages: Sequence[str],
    least: float | None = None,
    by: str | None = None,
    progress: Progress | None = None,
    workers: Workers = HERE,
) -> Adoption:
    """A term that has a translation, or must not get one, is passed over."""
    least = CONFIDENT if least is None else least
    if not 0 <= least <= 1:
        raise UsageError(f"A confidence lies between 0 and 1, such as {CONFIDENT}; not {least}.")
    offered: dict[tuple[int, str, str], Record] = {}
    left = []
    with store.transaction(snapshot=True):
        known = Terms(store, terms)
        for language in serving_memories(store, languages):
            lacking = _lacking(terms, known, language)
            # The entry's own spelling decides the number, however the term was typed.
            found = suggest(store, lacking, [language], progress, workers)
            firsts = {row["term"]: row for row in found if row["rank"] == 1}
            for term in lacking:
                first = firsts.get(term, {"translation": None, "confidence": None})
                if reason := _reason_to_leave(term, known, first["confidence"], least):
                    best = {name: first[name] for name in ("translation", "confidence")}
                    left.append({"term": term, "language": language, "reason": reason, **best})
                else:
                    offered[known.entries[term].id, language, first["translation"]] = first
    into = ", ".join(dict.fromkeys(language for _, language, _ in offered))
    summary = f"{len(offered):,} suggestion{'s' * (len(offered) != 1)} into {into}"
    with dictionary_operation(store, "adopt", summary, by):
        stored = fill_translations(store, offered, by)
        return Adoption(current_operation(store), [offered[each] for each in stored], left)


def _lacking(terms: Sequence[str], known: Terms, language: str) -> list[str]:
    return list(
        dict.fromkeys(
            entry.term if entry else term
            for term in terms
            for entry in [known.entries.get(term)]
            if not (entry and entry.do_not_translate) and not known.allowed(term, language)
        )
    )


def _reason_to_leave(term: str, known: Terms, confidence: float | None, least: float) -> str | None:
    entry = known.entries.get(term)
    if not entry or entry.status != "accepted":
        return "not accepted"
    if confidence is None:
        return "no suggestion"
    if entry.senses > 1:
        return "several senses"
    return "not confident" if confidence < least else None
