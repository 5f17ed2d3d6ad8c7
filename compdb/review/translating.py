"""What the stored pairs say about a term: suggestions, and its segments with translations."""

from collections import defaultdict
from collections.abc import Sequence

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.suggest.memory import memory_sizes, suggested_languages
from compdb.suggest.suggesting import parallel_contexts, suggest
from compdb.text.languages.tags import distinct_languages, serving_languages


def target_tags(store: Store) -> list[str]:
    """The dictionary's languages and then the others that have suggestions, the commonest first."""
    own = [row.language for row in store.rows("review_languages")]
    suggested = suggested_languages(store)
    served = {tag for language in own for tag in serving_languages(language, suggested)}
    return own + distinct_languages([tag for tag in suggested if tag not in served])


def translations_for(
    store: Store, terms: list[str], languages: Sequence[str], sentences: int
) -> dict[str, Record]:
    """For each term its `suggestions`, and its `pairs`: source segments with their `targets`."""
    suggested, sizes = suggested_languages(store), memory_sizes(store)
    serving = [tag for tag in distinct_languages(languages) if serving_languages(tag, suggested)]
    found: dict[str, Record] = {term: {"suggestions": [], "pairs": []} for term in terms}
    if not serving:
        return found
    for row in suggest(store, terms, serving, stored=True):
        shown = {name: row[name] for name in ("language", "confidence", "segments", "origin")}
        found[row["term"]]["suggestions"].append(shown | {"text": row["translation"]})
    remembered = [tag for tag in serving if serving_languages(tag, sizes)]
    for term, own in found.items() if remembered else ():
        own["pairs"] = _pairs(parallel_contexts(store, term, remembered, sentences), sentences)
    return found


def _pairs(contexts: list[Record], limit: int) -> list[Record]:
    """Segments with several languages come first, and the languages then take turns."""
    by_source: dict[str, list[Record]] = defaultdict(list)
    turns: dict[str, int] = defaultdict(int)
    for context in contexts:
        turns[context["language"]] += 1
        by_source[context["source"]].append(context | {"turn": turns[context["language"]]})
    sides = ("before", "match", "after")
    return [
        {
            **{name: alike[0][name] for name in ("path", *sides)},
            "targets": [
                {"language": each["language"], **{side: each[f"target_{side}"] for side in sides}}
                for each in alike
            ],
        }
        for alike in sorted(by_source.values(), key=lambda each: (-len(each), each[0]["turn"]))
    ][:limit]
