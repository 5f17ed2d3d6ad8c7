"""`compdb suggest --adopt`: makes confident suggestions the translations of accepted terms."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.dictionary.deciding import fill_translations
from compdb.dictionary.operations import current_operation, dictionary_operation
from compdb.engines.registry import Engine
from compdb.errors import UsageError
from compdb.runtime.workers import HERE, Workers
from compdb.suggest.memory import serving_memories
from compdb.suggest.suggesting import LIKELY, Progress, suggest
from compdb.suggest.terms import Terms

CONFIDENT = 0.85


@dataclass(frozen=True)
class Adoption:
    """What `adopt` stored, and what it left."""

    operation: int | None  # for `compdb revert`; None if nothing was adopted
    adopted: list[Record]  # rows of `suggest`
    left: list[
        Record
    ]  # `term, language, reason, translation, confidence, origin`: still untranslated


def adopt(
    store: Store,
    terms: Sequence[str],
    languages: Sequence[str],
    least: float | None = None,
    by: str | None = None,
    progress: Progress | None = None,
    workers: Workers = HERE,
    engine: Engine | None = None,
) -> Adoption:
    """A term that has a translation, or must not get one, is passed over. An engine's
    suggestions are taken only if it is named."""
    least = CONFIDENT if least is None else least
    if not 0 <= least <= 1:
        raise UsageError(f"A confidence lies between 0 and 1, such as {CONFIDENT}; not {least}.")
    offered: dict[str, dict[tuple[int, str, str], Record]] = defaultdict(dict)  # by origin
    left = []
    known = Terms(store, terms)
    others = [*store.value("outside_languages"), *(languages if engine else ())]
    for language in serving_memories(store, languages, others):
        # The entry's own spelling decides the number, however the term was typed.
        spellings = (known.entries[term].term if term in known.entries else term for term in terms)
        lacking = [t for t in dict.fromkeys(spellings) if known.needs_translation(t, language)]
        rows = suggest(store, lacking, [language], progress, workers, engine=engine)
        by_term = {term: list(own) for term, own in groupby(rows, lambda row: row["term"])}
        for term in lacking:
            first = _best(by_term.get(term, []), engine)
            if reason := _reason_to_leave(known, term, first, least, engine):
                best = {name: first.get(name) for name in ("translation", "confidence", "origin")}
                left.append({"term": term, "language": language, "reason": reason, **best})
            else:
                key = known.entries[term].id, language, first["translation"]
                offered[first["origin"]][key] = first
    rows = [row for own in offered.values() for row in own.values()]
    into = ", ".join(dict.fromkeys(row["language"] for row in rows))
    summary = f"{len(rows):,} suggestion{'s' * (len(rows) != 1)} into {into}"
    with dictionary_operation(store, "adopt", summary, by):
        adopted = [
            own[key]
            for origin, own in offered.items()
            for key in fill_translations(store, own, by, origin)
        ]
        return Adoption(current_operation(store), adopted, left)


def _best(rows: list[Record], engine: Engine | None) -> Record:
    """The named engine's, unless the memory has a likely one."""
    is_likely = rows and (rows[0]["confidence"] or 0) >= LIKELY
    own = [row for row in rows if engine and row["origin"] == engine.name and not is_likely]
    return [*own, *rows, {}][0]


def _reason_to_leave(
    known: Terms, term: str, first: Record, least: float, engine: Engine | None
) -> str | None:
    entry = known.entries.get(term)
    if not entry or entry.status != "accepted":
        return "not accepted"
    if not first:
        return "no suggestion"
    if entry.senses > 1:
        return "several senses"
    if first["confidence"] is None:
        return None if engine and first["origin"] == engine.name else "not from the memory"
    if first["confidence"] < least:
        return "not confident"
    spellings = [example["match"] for example in first["examples"]]
    return "command or noun" if known.may_be_confused(term, spellings) else None
