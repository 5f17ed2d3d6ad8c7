"""`compdb suggest` and `compdb contexts --to`: answers from the pairs as they are now."""

from collections import Counter
from collections.abc import Callable, Sequence

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.notices import log
from compdb.runtime.workers import HERE, Workers
from compdb.suggest.memory import paths_of, serving_memories
from compdb.suggest.model.pooling import translation_key
from compdb.suggest.model.translator import Rendering, Translator
from compdb.suggest.offering import Offer, offers_for
from compdb.suggest.terms import Terms

Progress = Callable[[int, int], None]

_SEARCHED_FOR_FORBIDDEN = 1_000  # pairs
_LEAST_MARKED = 0.2


def suggest(
    store: Store,
    terms: Sequence[str],
    languages: Sequence[str],
    progress: Progress | None = None,
    workers: Workers = HERE,
) -> list[Record]:
    """Rows in the order of the terms, then of the languages."""
    terms = list(dict.fromkeys(terms))
    rows: dict[str, list[Record]] = {term: [] for term in terms}
    with store.transaction(snapshot=True):
        store.run("use_indexes_only")
        serving, known = serving_memories(store, languages), Terms(store, terms)
        for number, (language, tags) in enumerate(serving.items()):
            waiting = terms
            for translator in map(known.translator, tags):
                answers, waiting = offers_for(waiting, known, translator, language, workers), []
                for done, (term, best) in enumerate(answers, number * len(terms) + 1):
                    rows[term] += [_row(term, language, *each) for each in enumerate(best, 1)]
                    waiting += [term] * (not best)
                    _mention_forbidden(term, known, translator, language)
                    if progress:
                        progress(done, len(serving) * len(terms))
    return [row for term in terms for row in rows[term]]


def parallel_contexts(
    store: Store, term: str, languages: Sequence[str], limit: int | None
) -> list[Record]:
    rows = []
    with store.transaction(snapshot=True):
        store.run("use_indexes_only")
        known = Terms(store, [term])
        for language, tags in serving_memories(store, languages).items():
            found = [each for tag in tags for each in known.translator(tag).renderings(term, limit)]
            paths = paths_of(store, [each.pair_id for each in found[:limit]])
            rows += [_context(paths[each.pair_id], language, each) for each in found[:limit]]
    return rows


def _row(term: str, language: str, rank: int, offer: Offer) -> Record:
    examples = [_sides(*example) for example in offer.examples]
    return {
        "term": term,
        "language": language,
        "rank": rank,
        **offer._asdict(),
        "examples": examples,
    }


def _context(path: str, language: str, found: Rendering) -> Record:
    span = found.target_span if found.confidence >= _LEAST_MARKED else None
    sides = _sides(found.source, found.source_span, found.target, span or (0, 0))
    return {"path": path, "language": language, **sides}


def _sides(source: str, ours: tuple[int, int], target: str, theirs: tuple[int, int]) -> Record:
    return {
        "source": source,
        "target": target,
        "before": source[: ours[0]],
        "match": source[slice(*ours)],
        "after": source[ours[1] :],
        "target_before": target[: theirs[0]],
        "target_match": target[slice(*theirs)],
        "target_after": target[theirs[1] :],
    }


def _mention_forbidden(term: str, known: Terms, translator: Translator, language: str) -> None:
    if not (forbidden := known.forbidden(term, language)):
        return
    found = translator.renderings(term, _SEARCHED_FOR_FORBIDDEN)
    allowed = {translation_key(text, language) for text in known.allowed(term, language)}
    keys, texts = Counter(each.key for each in found), Counter(each.text.lower() for each in found)
    for text in forbidden:
        # Where only the spelling is forbidden, only that spelling counts.
        key = translation_key(text, language)
        if uses := texts[text.lower()] if key in allowed else keys[key]:
            log.warning(
                "The memory translates '%s' as '%s', which is forbidden in %s, in %s of %s %s.",
                *(term, text, language, f"{uses:,}", f"{len(found):,}"),
                "segment" + "s" * (len(found) > 1),
            )
