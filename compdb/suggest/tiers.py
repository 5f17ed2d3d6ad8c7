"""The keys by which the index of pairs finds a lemma within a tier of `model.indexing`.

A large tier has one key, and a search intersects it with the lemma's. Small tiers are asked for the
commonest lemmas, where that would take longer the larger the memory, so they have a key for each.
"""

from collections.abc import Iterable

from compdb.suggest.model.indexing import Indexed, top_tier
from compdb.text.analysis.tokens import MARK

_FIRST_SMALL = 3


def search_keys(language: str, tier: int, lemmas: Iterable[str]) -> list[str]:
    """A pair has them all if it is in the tier and holds the lemmas."""
    key = _key(language, tier)
    return [key, *lemmas] if tier < _FIRST_SMALL else [key + MARK + lemma for lemma in lemmas]


def tier_keys(language: str, pair: Indexed) -> str:
    """What is indexed beside the pair's lemmas, joined by spaces."""
    tiers = range(top_tier(pair.id) + 1)
    keys = [_key(language, tier) for tier in tiers[:_FIRST_SMALL]]
    for tier in tiers[_FIRST_SMALL:]:
        keys += search_keys(language, tier, sorted(set(pair.lemmas.split(" ")) - {MARK}))
    return " ".join(keys)


def _key(language: str, tier: int) -> str:
    """No lemma begins like it."""
    return f"{MARK}{language}{MARK}{tier}"
