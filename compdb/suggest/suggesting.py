"""Suggestions from the stored memories, for the commands, the page and the view alike."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.notices import log
from compdb.runtime.batching import batches
from compdb.runtime.workers import HERE, Workers
from compdb.suggest.memory import paths_of, serving_memories
from compdb.suggest.model.excerpts import excerpt_for, suggest_from_excerpt
from compdb.suggest.model.pooling import translation_key
from compdb.suggest.model.translator import Alignment, Suggestion
from compdb.suggest.terms import Terms
from compdb.text.languages.tags import is_abroad

Progress = Callable[[int, int], None]
Found = dict[str, list[Suggestion]]  # by term

# Fewer take less time than a worker needs to start and to load its word lists.
TERMS_FOR_WORKERS = 500
TERMS_IN_A_TASK = 100
_SEARCHED_FOR_FORBIDDEN = 1_000  # pairs
_LEAST_MARKED = 0.2


def suggest(
    store: Store,
    terms: Sequence[str],
    languages: Sequence[str],
    progress: Progress | None = None,
    workers: Workers = HERE,
    *,
    stored: bool = False,
) -> list[Record]:
    """Rows in the order of the terms, then of the languages."""
    with store.transaction(snapshot=True):
        store.run("use_indexes_only")
        serving, known = serving_memories(store, languages), Terms(store, terms)
        found = best_suggestions(known, serving, progress, workers, stored=stored)
        if not stored:
            _warn_of_forbidden(known, serving)
    return [
        {"term": term, "language": language, "rank": rank, **each._asdict()}
        | {"examples": list(map(sides_of, each.examples))}
        for term in known.terms
        for language in serving
        for rank, each in enumerate(found[language][term], 1)
    ]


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
    """This process asks the memory what a batch needs, and a worker does the arithmetic."""
    in_view = known.stored_suggestions(tag) if stored else {}
    yield from ((term, in_view[term]) for term in terms if term in in_view)
    terms, translator = [term for term in terms if term not in in_view], known.translator(tag)
    forbidden = {t: known.forbidden(t, language) + known.forbidden(t, tag) for t in terms}
    tasks = (
        (excerpt_for(translator, batch), {term: forbidden[term] for term in batch})
        for batch in batches(terms, TERMS_IN_A_TASK)
    )
    executor = workers if len(terms) >= TERMS_FOR_WORKERS else HERE
    for answers in executor.map(suggest_from_excerpt, tasks):
        for term, own in answers.items():
            yield term, translator.suggest(term, forbidden[term]) if own is None else own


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
