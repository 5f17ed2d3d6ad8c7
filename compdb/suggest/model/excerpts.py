"""The part of a memory that some phrases need, for a worker that cannot ask the memory itself."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, NoReturn

import numpy as np

from compdb.runtime.workers import Workers
from compdb.suggest.model.associations import Associations, Cache, Ints
from compdb.suggest.model.choosing import built_in_weights
from compdb.suggest.model.citing import head_of
from compdb.suggest.model.indexing import Indexed, character_pairs, stem_id, stem_ids
from compdb.suggest.model.segments import possible_keys, source_side
from compdb.suggest.model.translator import Filter, Forbidden, PhrasePairs, Suggestion, Translator
from compdb.text.languages import profile
from compdb.text.languages.citation import frequency, lexicon
from compdb.text.languages.wording import wording

_MAY_BE_UNSPACED = re.compile("[^\0-\u0dff]")  # of those scripts, Thai has the lowest codes


class _NoMemory:
    """A `Memory` that has nothing beyond the excerpt."""

    def __init__(self, source_language: str, language: str, size: int) -> None:
        self.source_language, self.language, self.size = source_language, language, size

    def _refuse(self, *wanted: object) -> NoReturn:
        raise LookupError(f"The excerpt lacks {wanted}.")

    def stem_counts(self, stems: Ints) -> Ints:
        """A newer stemmer may give stems that the stored pairs lack."""
        return np.zeros_like(stems)

    lemma_counts = samples = pairs_with = pairs_with_only = _refuse


class Excerpt(NamedTuple):
    """The pairs and counts of some phrases. It can be pickled."""

    memory: _NoMemory
    filters: dict[str, Filter]
    phrases: list[PhrasePairs]
    cache: Cache


def excerpt_for(translator: Translator, phrases: Sequence[str]) -> Excerpt:
    """Fetches what all the phrases need, in a few queries."""
    memory, associations = translator.memory, translator.associations
    fetched = translator.fetch(phrases)
    rows = {row.id: row for each in fetched for row in each.sample}.values()
    lemmas = list(possible_keys((row.source for row in rows), memory.source_language))
    stems = _stems_of(rows, memory.language)
    heads = []
    if profile(memory.language).cites_by_usage:
        heads = list(
            {head_of(each.phrase, memory.source_language) for each in fetched if each.sample}
        )
    return Excerpt(
        _NoMemory(memory.source_language, memory.language, memory.size),
        {phrase: translator.filters[phrase] for phrase in phrases if phrase in translator.filters},
        fetched,
        Cache(
            stem_counts=dict(
                zip(stems.tolist(), associations.stem_counts(stems).tolist(), strict=True)
            ),
            partners=dict(zip(lemmas, associations.partners(lemmas), strict=True)),
            usage=dict(zip(heads, associations.usage(heads), strict=True)),
        ),
    )


def suggest_from_excerpt(task: tuple[Excerpt, Forbidden]) -> list[list[Suggestion]]:
    (memory, filters, phrases, cache), forbidden = task
    translator = Translator(memory, filters, Associations(memory, cache))
    return translator.suggest_fetched(phrases, forbidden)


def warm_up(workers: Workers, source_language: str, language: str) -> None:
    """Has each worker start and load its word lists, while this process does other work."""
    for _ in range(workers.width):
        workers.submit(_load, source_language, language)


def _load(source_language: str, language: str) -> None:
    built_in_weights()
    source_side("words", source_language)
    if profile(language).cite:
        frequency("", profile(language).code)
        lexicon(profile(language).code)


def _stems_of(rows: Iterable[Indexed], language: str) -> Ints:
    packed, more = [], [0]
    for row in rows:
        packed.append(row.stems)
        # The index has no pair of characters with a space between them.
        if " " in row.target and _MAY_BE_UNSPACED.search(row.target):
            more += map(stem_id, character_pairs(wording(language).stems(row.target)))
    return np.unique(np.concatenate([stem_ids(b"".join(packed)), more]))
