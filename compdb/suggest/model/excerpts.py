"""The part of a memory that some phrases need, for a worker that cannot ask the memory itself."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple, NoReturn

import numpy as np

from compdb.suggest.model.associations import Associations, Cache, Floats, Ints, Partners
from compdb.suggest.model.citing import head_of
from compdb.suggest.model.indexing import Indexed, character_pairs, stem_id, stem_ids
from compdb.suggest.model.segments import possible_keys
from compdb.suggest.model.translator import Filter, Suggestion, Translator
from compdb.text.languages import profile
from compdb.text.languages.wording import is_unspaced, wording


class NotInExcerptError(LookupError):
    """The excerpt lacks a count or pair, so the whole memory must be asked."""


class _NoMemory:
    """A `Memory` that answers nothing."""

    def __init__(self, source_language: str, language: str, size: int) -> None:
        self.source_language, self.language, self.size = source_language, language, size

    def _refuse(self, *_: object) -> NoReturn:
        raise NotInExcerptError

    lemma_counts = stem_counts = samples = pairs_with = pairs_with_only = _refuse


class _PackedPartners(NamedTuple):
    """Concatenated, since thousands of small arrays are slow to send."""

    lemmas: list[str]
    pairs: list[float]
    sizes: list[int]
    stems: Ints
    strengths: Floats
    shares: Floats

    def unpacked(self) -> dict[str, Partners]:
        parts = (slice(*ends) for ends in pairwise(np.cumsum([0, *self.sizes]).tolist()))
        return {
            lemma: Partners(pairs, self.stems[part], self.strengths[part], self.shares[part])
            for lemma, pairs, part in zip(self.lemmas, self.pairs, parts, strict=True)
        }


class Excerpt(NamedTuple):
    """The pairs and counts of some phrases. It can be pickled."""

    memory: _NoMemory
    filters: dict[str, Filter]
    samples: dict[str, list[Indexed]]
    alone: dict[str, list[Indexed]]
    lemma_counts: dict[str, int]
    stem_counts: dict[int, int]
    partners: _PackedPartners
    usage: dict[str, list[str]]

    def translator(self) -> Translator:
        """It can `suggest` for the phrases that the excerpt was made for."""
        cache = Cache(self.lemma_counts, self.stem_counts, self.partners.unpacked(), self.usage)
        translator = Translator(self.memory, self.filters, Associations(self.memory, cache))
        translator.samples, translator.alone = self.samples, self.alone
        return translator


def excerpt_for(translator: Translator, phrases: Sequence[str]) -> Excerpt:
    """Fetches what all the phrases need, in a few queries."""
    memory, associations = translator.memory, translator.associations
    translator.prefetch(phrases)
    rows = {row.id: row for sample in translator.samples.values() for row in sample}.values()
    lemmas = list(possible_keys((row.source for row in rows), memory.source_language))
    stems, partners = _stems_of(rows, memory.language), associations.partners(lemmas)
    heads = []
    if profile(memory.language).cites_by_usage:
        found = (phrase for phrase in phrases if translator.samples[phrase])
        heads = list({head_of(phrase, memory.source_language) for phrase in found})
    return Excerpt(
        _NoMemory(memory.source_language, memory.language, memory.size),
        {phrase: translator.filters[phrase] for phrase in phrases if phrase in translator.filters},
        translator.samples,
        translator.alone,
        dict(zip(lemmas, associations.lemma_counts(lemmas), strict=True)),
        dict(zip(stems.tolist(), associations.stem_counts(stems).tolist(), strict=True)),
        _packed(lemmas, partners),
        dict(zip(heads, associations.usage(heads), strict=True)),
    )


def suggest_from_excerpt(
    task: tuple[Excerpt, dict[str, list[str]]],
) -> dict[str, list[Suggestion] | None]:
    """Takes each phrase's forbidden translations. Gives None where the excerpt is not enough."""
    translator, answers = task[0].translator(), dict.fromkeys(task[1])
    for phrase, forbidden in task[1].items():
        with suppress(NotInExcerptError):
            answers[phrase] = translator.suggest(phrase, forbidden)
    return answers


def _stems_of(rows: Iterable[Indexed], language: str) -> Ints:
    packed, more = [], [0]
    for row in rows:
        packed.append(row.stems)
        # The index has no pair of characters with a space between them.
        if any(map(is_unspaced, row.target.split()[1:])):
            more += map(stem_id, character_pairs(wording(language).stems(row.target)))
    return np.unique(np.concatenate([stem_ids(b"".join(packed)), more]))


def _packed(lemmas: list[str], partners: list[Partners]) -> _PackedPartners:
    return _PackedPartners(
        lemmas,
        [each.pairs for each in partners],
        [len(each.stems) for each in partners],
        np.concatenate([np.empty(0, np.int64), *(each.stems for each in partners)]),
        np.concatenate([np.empty(0, np.float32), *(each.strengths for each in partners)]),
        np.concatenate([np.empty(0, np.float32), *(each.shares for each in partners)]),
    )
