"""Lists every n-gram occurrence in some sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from compdb.errors import CompdbError
from compdb.runtime.byte_column import ByteColumn
from compdb.text.analysis.sentences import Sentence
from compdb.text.analysis.tags import BASE, TAG
from compdb.text.counting.cues import Cues, Flags
from compdb.text.counting.identity import (
    EXHAUSTIVE_WORDS,
    MAX_LABEL_WORDS,
    MAX_WORDS,
    ngram_id,
    ngram_ids,
)
from compdb.text.counting.shapes import term_shaped
from compdb.text.counting.token_table import Ints, TokenTable
from compdb.text.languages import profile

EXTENSION_HASHES = 0xFFFF
_LENGTHS = range(1, MAX_LABEL_WORDS + 1)
_PLACE_VALUES = BASE ** np.arange(MAX_WORDS)[::-1]  # a long label keeps only its first tags
_NOUNS = [TAG["NOUN"], TAG["PROPN"]]
_EXTENDING = [*_NOUNS, TAG["ADJ"]]


@dataclass(frozen=True)
class Occurrences:
    """The n-grams of some sentences and each place where they occur, as columns."""

    # One item for each distinct n-gram, in the order of their ids.
    ids: Ints
    words: Ints
    lemmas: ByteColumn
    # One item for each distinct spelling of an n-gram that differs from its lemmas.
    forms: list[str]
    form_ngram: Ints
    # One item for each occurrence.
    sentence: NDArray[np.int32]
    ngram: NDArray[np.int32]
    form: NDArray[np.int32]  # -1 where it is spelled as its lemmas
    context: NDArray[np.int32]  # the extended pattern, packed
    shaped: NDArray[np.bool_]
    # A 16-bit hash of the term-shaped run that extends it to the left and right; 0 for none.
    left_extension: NDArray[np.uint16]
    right_extension: NDArray[np.uint16]
    cues: dict[str, Flags]
    # It is listed for its markup alone, so another line with the same sentence may lack it.
    by_markup: Flags
    acronyms: list[tuple[int, int, int]]  # sentence, acronym's id, long form's id


def _distinct_runs(kinds: Ints, starts: Ints, words: int, seed: Ints) -> tuple[Ints, Ints]:
    """One start of each distinct run of `kinds` with the same `seed`, and which one each run is."""
    key = seed
    for offset in range(words):
        if key.max(initial=0) > (1 << 62) // (len(kinds) + 1):
            key = np.unique(key, return_inverse=True)[1]
        key = key * len(kinds) + kinds[starts + offset]
    _, first, which = np.unique(key, return_index=True, return_inverse=True)
    return first, which


def find_occurrences(
    sentences: Sequence[Sentence], language: str, marks: Sequence[bytes] = ()
) -> Occurrences:
    """`marks` has the packed marks of each sentence's line, or is empty for plain text."""
    tokens = TokenTable(sentences)
    cues = Cues(tokens, sentences, marks, language)
    is_segmented = profile(language).segmentation is not None
    listed = 0  # distinct n-grams
    forms: list[str] = []
    words, firsts, form_ngram, ids, columns, all_cues = [], [], [], [], [], []
    shaped_runs = np.zeros((MAX_LABEL_WORDS + 3, len(tokens)), np.uint16)

    starts = np.flatnonzero(tokens.is_word)
    patterns = tokens.tags[starts]
    for length in _LENGTHS:
        if length > MAX_WORDS:
            starts = cues.possible_labels(length)
            patterns = tokens.tags[starts[:, None] + np.arange(MAX_WORDS)] @ _PLACE_VALUES
        cued = cues.of(starts, length)
        shaped = cued["phrasal"] | cued["clicked"] | cued["abbreviated"]
        if length <= MAX_WORDS:
            shaped |= cued["capitalised"] | term_shaped(patterns, length, language)
        if is_segmented:
            is_own = cues.is_in_own_script(starts, length)
            shaped &= is_own
            cued["labelled"] &= is_own
        by_text = shaped | (length <= EXHAUSTIVE_WORDS)
        kept = by_text | cued["labelled"]
        at, shaped = starts[kept], shaped[kept]
        all_cues.append(
            {name: flags[kept] for name, flags in cued.items()} | {"by_markup": ~by_text[kept]}
        )
        left, right = tokens.tags[at - 1], tokens.tags[at + length]
        context = (left * BASE ** min(length, MAX_WORDS) + patterns[kept]) * BASE + right

        first, ngram = _distinct_runs(tokens.lemma_kind, at, length, np.zeros_like(at))
        ids.append(ngram_ids(tokens.runs(at[first], length)))
        shaped_runs[length, at[shaped]] = ids[-1][ngram[shaped]] % EXTENSION_HASHES + 1

        spelled, owners, form = _forms(tokens, at, length, ngram)
        columns.append((at, ngram + listed, form + len(forms) * (form >= 0), context, shaped))
        forms += spelled
        form_ngram.append(owners + listed)
        words.append(np.full(len(first), length))
        firsts.append(at[first])
        listed += len(first)

        goes_on = tokens.is_word[starts + length]
        starts = starts[goes_on]
        patterns = patterns[goes_on] * BASE + tokens.tags[starts + length]

    extensions = [
        _extensions(at, length, shaped_runs, tokens.tags) * shaped[:, None]
        for length, (at, _, _, _, shaped) in zip(_LENGTHS, columns, strict=True)
    ]
    at, ngram, form, context, shaped = map(np.concatenate, zip(*columns, strict=True))
    left_extension, right_extension = np.concatenate(extensions).T
    joined = {name: np.concatenate([part[name] for part in all_cues]) for name in all_cues[0]}
    all_ids = np.concatenate(ids)
    order = np.argsort(all_ids)
    rank = np.empty_like(order)
    rank[order] = np.arange(listed)
    lengths = np.concatenate(words)[order]
    lemmas = tokens.runs(np.concatenate(firsts)[order], lengths)
    for clash in np.flatnonzero(np.diff(all_ids[order]) == 0):
        raise collision(*lemmas[clash : clash + 2].texts())
    return Occurrences(
        ids=all_ids[order],
        words=lengths,
        lemmas=lemmas,
        forms=forms,
        form_ngram=rank[np.concatenate(form_ngram)],
        sentence=tokens.sentence[at].astype(np.int32),
        ngram=rank[ngram].astype(np.int32),
        form=form.astype(np.int32),
        context=context.astype(np.int32),
        shaped=shaped,
        left_extension=left_extension,
        right_extension=right_extension,
        by_markup=joined.pop("by_markup"),
        cues=joined,
        acronyms=[(place, ngram_id(short), ngram_id(long)) for place, short, long in cues.acronyms],
    )


def _forms(
    tokens: TokenTable, starts: Ints, length: int, ngram: Ints
) -> tuple[list[str], Ints, Ints]:
    """The distinct spellings that are not the lemmas, the n-gram of each, and each run's or -1."""
    other = np.flatnonzero(~tokens.is_spelled_as_lemmas(starts, length))
    at, form = starts[other], np.full(len(starts), -1)
    begin, end = tokens.start[at], tokens.end[at + length - 1]
    # The width tells "l'axe" from "l' axe".
    seed = ngram[other] << 16 | (end - begin)
    first, form[other] = _distinct_runs(tokens.spelling_kind, at, length, seed)
    return tokens.slices(begin[first], end[first]), ngram[other[first]], form


def _extensions(
    starts: Ints, length: int, shaped_runs: NDArray[np.uint16], tags: Ints
) -> NDArray[np.uint16]:
    """The term-shaped run that continues each run on its left, and on its right.

    A phrase goes on with a noun or an adjective, or as "gaz à effet" does with "de serre". A single
    word is a word in its own right beside anything but a noun.
    """
    joins = np.isin(tags, _EXTENDING if length > 1 else _NOUNS)
    left = shaped_runs[length + 1, starts - 1] * joins[starts - 1]
    right = shaped_runs[length + 1, starts] * joins[starts + length]
    if length > 1:
        right += shaped_runs[length + 2, starts] * (tags[starts + length] == TAG["ADP"])
    return np.column_stack([left, right])


def collision(one: str, other: str) -> CompdbError:
    return CompdbError(
        f"'{one}' and '{other}' have the same id, so they cannot be counted apart. "
        "Nothing was merged. Reword one of them in its document."
    )
