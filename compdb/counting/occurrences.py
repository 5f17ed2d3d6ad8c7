"""Lists every n-gram occurrence in some sentences. Workers do this; the writer only adds up."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from compdb.analysis.sentences import Sentence
from compdb.analysis.tags import BASE, TAG
from compdb.analysis.tokens import MARK
from compdb.counting.acronyms import definitions
from compdb.counting.identity import MAX_WORDS, ngram_id
from compdb.counting.shapes import term_shaped
from compdb.errors import CompdbError

Ints = NDArray[np.int64]

EXHAUSTIVE_WORDS = 3  # longer runs count only where their tags could make a term
_LENGTHS = range(1, MAX_WORDS + 1)
_NOUNS = [TAG["NOUN"], TAG["PROPN"]]
_EXTENDING = [*_NOUNS, TAG["ADJ"]]


@dataclass(frozen=True)
class Occurrences:
    # One item for each distinct n-gram, in the order of their ids.
    ids: Ints
    words: Ints
    lemmas: list[str]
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
    acronyms: list[tuple[int, int, int]]  # sentence, acronym's id, long form's id


class _Tokens:
    """All sentences end to end, with an EDGE token between them and padding after the last."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        edge, padding = bytes([TAG["EDGE"]]), MAX_WORDS + 3
        self.text = "".join(sentence.text for sentence in sentences)
        self.lemmas = f" {MARK} ".join(["", *(s.lemmas for s in sentences)]).split(" ")[1:]
        self.lemmas += [MARK] * padding
        tags = b"".join(edge + sentence.tags for sentence in sentences) + edge * padding
        self.tags = np.frombuffer(tags, np.uint8).astype(np.int64)
        sizes = [len(sentence.tags) + 1 for sentence in sentences]
        self.sentence = np.repeat(np.arange(len(sentences)), sizes)
        spans = np.frombuffer(b"".join(bytes(4) + s.spans for s in sentences), "<u2").reshape(-1, 2)
        origins = np.cumsum([0, *(len(sentence.text) for sentence in sentences)])
        self.start, self.end = (spans + origins[self.sentence, None]).T
        self.is_word = np.array([lemma != MARK for lemma in self.lemmas])
        self.lemma_kind = _numbered(self.lemmas)
        self.spelling_kind = _numbered(self.slices(self.start, self.end))

    def slices(self, start: Ints, end: Ints) -> list[str]:
        return [self.text[a:b] for a, b in zip(start.tolist(), end.tolist(), strict=True)]


def _numbered(texts: list[str]) -> Ints:
    """Equal numbers for equal texts, each below the length of the list."""
    numbers: dict[str, int] = {}
    return np.fromiter(map(numbers.setdefault, texts, count()), np.int64, len(texts))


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
    tokens = _Tokens(sentences)
    lemmas: list[str] = []
    forms: list[str] = []
    words, form_ngram, ids, columns = [], [], [], []
    shaped_runs = np.zeros((MAX_WORDS + 3, len(tokens.tags)), np.uint16)

    starts = np.flatnonzero(tokens.is_word)
    patterns = tokens.tags[starts]
    for length in _LENGTHS:
        shaped = term_shaped(patterns, length, language)
        kept = shaped | (length <= EXHAUSTIVE_WORDS)
        at, shaped = starts[kept], shaped[kept]
        left, right = tokens.tags[at - 1], tokens.tags[at + length]
        context = (left * BASE**length + patterns[kept]) * BASE + right

        first, ngram = _distinct_runs(tokens.lemma_kind, at, length, np.zeros_like(at))
        texts = [" ".join(tokens.lemmas[start : start + length]) for start in at[first].tolist()]
        ids.append(np.fromiter(map(ngram_id, texts), np.int64, len(texts)))
        shaped_runs[length, at[shaped]] = ids[-1][ngram[shaped]] % 0xFFFF + 1

        # The width tells "l'axe" from "l' axe".
        begin, end = tokens.start[at], tokens.end[at + length - 1]
        first, form = _distinct_runs(tokens.spelling_kind, at, length, ngram << 16 | (end - begin))
        spelled = tokens.slices(begin[first], end[first])
        owners = ngram[first]
        differs = np.array([s != texts[o] for s, o in zip(spelled, owners.tolist(), strict=True)])
        differs = differs.astype(bool)
        form = np.where(differs, np.cumsum(differs) - 1 + len(forms), -1)[form]
        forms += [spelled[place] for place in np.flatnonzero(differs).tolist()]
        form_ngram.append(owners[differs] + len(lemmas))

        columns.append((at, ngram + len(lemmas), form, context, shaped))
        words.append(np.full(len(texts), length))
        lemmas += texts

        goes_on = tokens.is_word[starts + length]
        starts = starts[goes_on]
        patterns = patterns[goes_on] * BASE + tokens.tags[starts + length]

    extensions = [
        _extensions(at, length, shaped_runs, tokens.tags) * shaped[:, None]
        for length, (at, _, _, _, shaped) in zip(_LENGTHS, columns, strict=True)
    ]
    at, ngram, form, context, shaped = map(np.concatenate, zip(*columns, strict=True))
    left_extension, right_extension = np.concatenate(extensions).T
    all_ids = np.concatenate(ids)
    order = np.argsort(all_ids)
    rank = np.argsort(order)
    for clash in np.flatnonzero(np.diff(all_ids[order]) == 0):
        raise collision(lemmas[order[clash]], lemmas[order[clash + 1]])
    return Occurrences(
        ids=all_ids[order],
        words=np.concatenate(words)[order],
        lemmas=[lemmas[place] for place in order.tolist()],
        forms=forms,
        form_ngram=rank[np.concatenate(form_ngram)],
        sentence=tokens.sentence[at].astype(np.int32),
        ngram=rank[ngram].astype(np.int32),
        form=form.astype(np.int32),
        context=context.astype(np.int32),
        shaped=shaped,
        left_extension=left_extension,
        right_extension=right_extension,
        acronyms=[
            (place, ngram_id(short), ngram_id(long))
            for place, sentence in enumerate(sentences)
            for short, long in definitions(sentence)
        ],
    )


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
