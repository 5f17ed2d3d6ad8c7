"""Suggestions from the memories and from outside, for the commands, the page and the view alike."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import chain
from math import ceil

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.engines.registry import Engine
from compdb.errors import UsageError
from compdb.notices import log
from compdb.runtime.batching import batches
from compdb.runtime.workers import HERE, Workers
from compdb.suggest.memory import memory_sizes, paths_of, serving_memories
from compdb.suggest.model.excerpts import excerpt_for, suggest_from_excerpt, warm_up
from compdb.suggest.model.pooling import translation_key
from compdb.suggest.model.translator import PHRASES_AT_ONCE, Alignment, Suggestion
from compdb.suggest.terms import Proposal, Terms
from compdb.text.languages.tags import is_abroad, serving_languages

Progress = Callable[[int, int], None]
Found = dict[str, list[Suggestion]]  # by term

# Fewer take less time than a worker needs to start and to load its word lists.
TERMS_FOR_WORKERS = 500
TERMS_IN_A_TASK = 250  # at most
_SEARCHED_FOR_FORBIDDEN = 1_000  # pairs
_LEAST_MARKED = 0.2
LIKELY = 0.5  # below this confidence, the memory leaves a term open for an engine


def suggest(
    store: Store,
    terms: Sequence[str],
    languages: Sequence[str],
    progress: Progress | None = None,
    workers: Workers = HERE,
    *,
    stored: bool = False,
    engine: Engine | None = None,
    dry_run: bool = False,
) -> list[Record]:
    """Rows in the order of the terms, then of the languages. A dry run gives `EngineReport`s."""
    with store.transaction(snapshot=True):
        store.run("use_indexes_only")
        others = store.value("outside_languages")
        if engine and not (languages or others or memory_sizes(store)):
            raise UsageError("The engine must be told the language. Give it with --to.")
        serving = serving_memories(store, languages, [*others, *(languages if engine else ())])
        known = Terms(store, terms)
        found = best_suggestions(known, serving, progress, workers, stored=stored)
        if not stored:
            _warn_of_forbidden(known, serving)
        outside = known.outside_suggestions() if others and not engine else {}
    if engine:
        from compdb.suggest.outside import ask_for_translations

        left = {tag: [t for t in known.terms if _is_open(known, t, tag, found)] for tag in serving}
        sent = ask_for_translations(store, engine, known, left, dry_run=dry_run, progress=progress)
        if dry_run:
            return list(map(asdict, sent))
        outside = known.outside_suggestions()
    return [
        {"term": term, "language": language, "rank": rank, **row}
        for term in known.terms
        for language in serving
        for rank, row in enumerate(_rows(known, term, language, found, outside.get(term, [])), 1)
    ]


def _is_open(known: Terms, term: str, language: str, found: dict[str, Found]) -> bool:
    is_rejected = term in known.entries and known.entries[term].status == "rejected"
    is_likely = any(each.confidence >= LIKELY for each in found[language][term])
    return not (is_likely or is_rejected) and known.needs_translation(term, language)


def _rows(
    known: Terms, term: str, language: str, found: dict[str, Found], outside: list[Proposal]
) -> Iterator[Record]:
    """The memory's first. Nothing comes twice, or in any inflection of what is forbidden."""
    for each in (own := found[language][term]):
        yield each._asdict() | {"examples": list(map(sides_of, each.examples)), "origin": "memory"}
    if tags := serving_languages(language, {each.language for each in outside}):
        seen = {each.translation.lower() for each in own}
        refused = {translation_key(text, language) for text in known.forbidden(term, language)}
        for tag, text, origin in outside:
            is_new = tag in tags and text.lower() not in seen
            if is_new and translation_key(text, language) not in refused:
                seen.add(text.lower())
                empty: Record = {"confidence": None, "segments": 0, "examples": []}
                yield {"translation": text, **empty, "origin": origin}


def best_suggestions(
    known: Terms,
    serving: Mapping[str, Sequence[str]],
    progress: Progress | None = None,
    workers: Workers = HERE,
    *,
    stored: bool = False,
) -> dict[str, Found]:
    """For each language, from the memories that serve it. The most confident memory answers, except
    that a region such as de-CH keeps its own words wherever it has any.

    With `stored`, a term that the view `suggestions` has is taken from there, without examples.
    """
    found: dict[str, Found] = {language: defaultdict(list) for language in serving}
    memories = [(language, tag) for language, tags in serving.items() for tag in tags]
    for number, (language, tag) in enumerate(memories):
        best = found[language]
        terms = [term for term in known.terms if not (best[term] and is_abroad(language))]
        answers = _from_memory(known, terms, tag, language, workers, stored)
        for done, (term, own) in enumerate(answers, number * len(known.terms) + 1):
            if own and (not best[term] or own[0].confidence > best[term][0].confidence):
                best[term] = own
            if progress:
                progress(done, len(memories) * len(known.terms))
    return found


def _from_memory(
    known: Terms, terms: list[str], tag: str, language: str, workers: Workers, stored: bool
) -> Iterator[tuple[str, list[Suggestion]]]:
    """With many terms, this process fetches what a batch needs, and a worker does the rest."""
    in_view = known.stored_suggestions(tag) if stored else {}
    yield from ((term, in_view[term]) for term in terms if term in in_view)
    terms, translator = [term for term in terms if term not in in_view], known.translator(tag)
    forbidden = {t: known.forbidden(t, language) + known.forbidden(t, tag) for t in terms}
    answers: Iterator[list[list[Suggestion]]]
    if len(terms) < TERMS_FOR_WORKERS or workers is HERE:
        answers = (
            translator.suggest_all(batch, forbidden) for batch in batches(terms, PHRASES_AT_ONCE)
        )
    else:
        warm_up(workers, translator.memory.source_language, tag)
        rounds = ceil(len(terms) / (workers.width * TERMS_IN_A_TASK))  # so that all end together
        tasks = (
            (excerpt_for(translator, batch), {term: forbidden[term] for term in batch})
            for batch in batches(terms, ceil(len(terms) / (workers.width * rounds)))
        )
        answers = workers.map(suggest_from_excerpt, tasks)
    yield from zip(terms, chain.from_iterable(answers), strict=True)


def parallel_contexts(
    store: Store, term: str, languages: Sequence[str], limit: int | None
) -> list[Record]:
    rows = []
    with store.transaction(snapshot=True):
        store.run("use_indexes_only")
        known = Terms(store, [term])
        for language, tags in serving_memories(store, languages).items():
            found = known.alignments(term, tags, limit)
            paths = paths_of(store, [each.pair_id for each in found])
            for each in found:
                marked = (
                    each._replace(target_span=None) if each.confidence < _LEAST_MARKED else each
                )
                rows.append({"path": paths[each.pair_id], "language": language, **sides_of(marked)})
    return rows


def sides_of(alignment: Alignment) -> Record:
    """Both texts, whole and cut around the term."""
    source, target, ours, theirs = alignment[:4]
    start, end = theirs or (0, 0)
    return {
        "source": source,
        "target": target,
        "before": source[: ours[0]],
        "match": source[slice(*ours)],
        "after": source[ours[1] :],
        "target_before": target[:start],
        "target_match": target[start:end],
        "target_after": target[end:],
    }


def _warn_of_forbidden(known: Terms, serving: Mapping[str, Sequence[str]]) -> None:
    for language, tags in serving.items():
        for term in (term for term in known.terms if known.forbidden(term, language)):
            found = known.alignments(term, tags, _SEARCHED_FOR_FORBIDDEN)
            allowed = {translation_key(text, language) for text in known.allowed(term, language)}
            keys, is_plural = Counter(each.key for each in found), len(found) > 1
            texts = Counter(each.text.lower() for each in found)
            for text in known.forbidden(term, language):
                # Where only the spelling is forbidden, only that spelling counts.
                key = translation_key(text, language)
                if uses := texts[text.lower()] if key in allowed else keys[key]:
                    log.warning(
                        f"The memory translates '{term}' as '{text}', which is forbidden in "
                        f"{language}, in {uses:,} of {len(found):,} segment{'s' * is_plural}."
                    )
