"""Which stored suggestions a change of pairs outdates.

The suggestions of the terms in those pairs go stale. So do all others, once the changes add up to a
tenth of the memory, since every pair has a slight effect on how words are associated.
"""

from compdb.database.connection import Store
from compdb.suggest.model.indexing import source_lemmas
from compdb.text.analysis.tokens import MARK

STEP = 0.1
_OPENING_WORDS = 4


def opening(term: str, language: str) -> str:
    """A term's first lemmas, without spaces, so that 'heat sink' equals 'heatsink'."""
    return "".join(source_lemmas(term, language).strip(f"{MARK} ").split(" ")[:_OPENING_WORDS])


def mark_stale(store: Store, language: str, segments: list[str]) -> None:
    """Call this with the lemmas of pairs that came or left, once `memories` has counted them."""
    store.run("outdate_terms_after_a_step", language=language, step=STEP)
    if not store.value("has_fresh_terms", language=language):
        return
    runs = {
        "".join(lemmas[first : first + size])
        for lemmas in (segment.split(" ") for segment in segments)
        for first in range(len(lemmas))
        for size in range(1, _OPENING_WORDS + 2)  # one of a term's words may be written as two
    }
    store.run("outdate_terms", language=language, openings=list(runs))
