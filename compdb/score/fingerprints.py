"""Checksums of counts, which can be added up in any order and so need no grouping.

Each count adds its value times a hash of what it counts, modulo 2**64. The sum over single
occurrences then equals the sum over the stored rows, unless a row is wrong. Workers do this.
"""

import json
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.text.analysis.sentences import Sentence
from compdb.text.counting.counters import COUNTERS
from compdb.text.counting.identity import ngram_id
from compdb.text.counting.occurrences import find_occurrences
from compdb.text.counting.token_table import Ints

KINDS = ("n-grams", "POS contexts", "forms", "acronyms")
RANGE_BITS = 51  # each range of ids has sums of its own, which tell where to look
_FIELDS = ("frequency", "documents", *(counter.name for counter in COUNTERS))

Words = NDArray[np.uint64]


class Fingerprint:
    """Checksums for each kind and range: the sum, and the same with each item times its id.

    Where one n-gram alone is wrong, the second is its id times the first.
    """

    def __init__(self) -> None:
        self.sums = np.zeros((len(KINDS), 2, 1 << (63 - RANGE_BITS)), np.uint64)

    def add(self, kind: str, ids: Ints, details: Any, counts: Any) -> None:
        keys = ids.astype(np.uint64)
        items = _scrambled(keys + _scrambled(np.atleast_1d(details).astype(np.uint64)))
        items *= np.asarray(counts).astype(np.uint64)
        plain, weighted = self.sums[KINDS.index(kind)]
        np.add.at(plain, ids >> RANGE_BITS, items)
        np.add.at(weighted, ids >> RANGE_BITS, items * keys)

    def add_field(self, name: str, ids: Ints, counts: Ints) -> None:
        rows = np.flatnonzero(counts)
        self.add("n-grams", ids[rows], _FIELDS.index(name), counts[rows])


def _scrambled(words: Words) -> Words:
    """The finaliser of SplitMix64. The result is odd, so that no multiple of it is zero."""
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        words = (words ^ words >> np.uint64(shift)) * np.uint64(factor)
    return (words ^ words >> np.uint64(31)) << np.uint64(1) | np.uint64(1)


def _hashes(texts: list[str]) -> Ints:
    return np.fromiter(map(ngram_id, texts), np.int64, len(texts))


class Recounted(NamedTuple):
    """The checksums of some text that was counted again."""

    fingerprint: Fingerprint
    words: dict[int, int]  # of each content, in order
    # The n-grams of the first content and of the last, which may go on in another page.
    first_ids: Ints
    last_ids: Ints


def recount(language: str, lines: list[tuple[Any, ...]]) -> Recounted:
    """`lines` are rows of the statement `all_lines`."""
    contents, is_first, marks, *parts = zip(*lines, strict=True)
    found = find_occurrences([*map(Sentence, *parts)], language, marks)
    ids, content = found.ids[found.ngram], np.array(contents)[found.sentence]
    once = np.array(is_first)[found.sentence] | found.by_markup
    result = Fingerprint()
    result.add_field("frequency", ids, np.ones_like(ids))
    for counter in COUNTERS:
        result.add_field(counter.name, ids, counter.weights(found) * (once | counter.every_line))
    holding = np.sort(content << 32 | found.ngram)
    holding = holding[np.diff(holding, prepend=-1) > 0]
    held = found.ids[holding & 0xFFFFFFFF]
    result.add_field("documents", held, np.ones_like(held))
    result.add("POS contexts", ids, found.context, 1)
    spelled = once & (found.form >= 0)
    result.add("forms", ids[spelled], _hashes(found.forms)[found.form[spelled]], 1)
    if acronyms := [pair for sentence, *pair in found.acronyms if is_first[sentence]]:
        shorts, longs = np.array(acronyms).T
        result.add("acronyms", shorts, longs, 1)
    is_word = found.words[found.ngram] == 1
    return Recounted(
        result,
        {each: int((content[is_word] == each).sum()) for each in dict.fromkeys(contents)},
        *(held[holding >> 32 == each] for each in (contents[0], contents[-1])),
    )


def fingerprint_of_rows(page: dict[str, Any]) -> Fingerprint:
    """`page` is what the statement `page_of_counts` gave."""
    ids, lemmas, result = page["ids"], page["lemmas"].split("\n"), Fingerprint()
    for name in _FIELDS:
        result.add_field(name, ids, page[name])
    words = [each.count(" ") + 1 for each in lemmas]
    result.add("n-grams", ids, len(_FIELDS), (ids != _hashes(lemmas)) | (page["words"] != words))
    codes, frequency = np.frombuffer(page["contexts"], ">i4").reshape(-1, 2).T
    result.add("POS contexts", np.repeat(ids, page["context_counts"]), codes, frequency)
    forms = json.loads(f"[{page['forms']}]")
    result.add(
        "forms",
        np.repeat(ids, [*map(len, forms)]),
        _hashes([form for each in forms for form in each]),
        [evidence for each in forms for evidence in each.values()],
    )
    return result
