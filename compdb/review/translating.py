"""What the stored pairs say about a term: suggestions, and its segments with translations."""

from collections import defaultdict
from collections.abc import Sequence

from compdb.database.browsing import Record
from compdb.database.connection import Store
from compdb.suggest.memory import memory_sizes
from compdb.suggest.suggesting import parallel_contexts, suggest
from compdb.text.languages.tags import distinct_languages, serving_languages


def target_tags(store: Store) -> list[str]:
    """The dictionary's languages and then the memories' others, the commonest first."""
    own = [row.language for row in store.rows("review_languages")]
    sizes = memory_sizes(store)
    served = {tag for language in own for tag in serving_languages(language, sizes)}
    others = distinct_languages(sizes.keys() - served)
    return own + sorted(others, key=lambda tag: (-sizes[tag], tag))


def translations_for(
    store: Store, terms: list[str], languages: Sequence[str], sentences: int
) -> dict[str, Record]:
    """For each term its `suggestions`, and its `pairs`: source segments with their `targets`."""
    sizes = memory_sizes(store)
    serving = [tag for tag in distinct_languages(languages) if serving_languages(tag, sizes)]
    found: dict[str, Record] = {term: {"suggestions": [], "pairs": []} for term in terms}
    if not serving:
        return found
    for row in suggest(store, terms, serving, stored=True):
        shown = {name: row[name] for name in ("language", "confidence", "segments")}
        found[row["term"]]["suggestions"].append(shown | {"text": row["translation"]})
    for term, own in found.items():
        own["pairs"] = _pairs(parallel_contexts(store, term, serving, sentences), sentences)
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
