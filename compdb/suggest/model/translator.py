"""A phrase's translations in a memory, and their places in single pairs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from compdb.suggest.model.associations import PHRASE_SAMPLE, Associations, Floats, Partners
from compdb.suggest.model.choosing import Chooser, built_in_weights, probabilities
from compdb.suggest.model.citing import citation_form
from compdb.suggest.model.features import Spans
from compdb.suggest.model.indexing import MAX_CHARACTERS, Indexed
from compdb.suggest.model.memory import Memory
from compdb.suggest.model.pooling import Pool, pool, translation_key, uses_of
from compdb.suggest.model.readings import MAX_PHRASE_WORDS, Reading, readings_of
from compdb.suggest.model.segments import Occurrence, occurrences, source_side, target_side
from compdb.suggest.model.spans import list_spans
from compdb.suggest.model.uses import Use, completed
from compdb.suggest.model.whole_segments import Option, with_whole_segments
from compdb.text.aligning.pairs import Pair

MOST_SUGGESTIONS = 3
_EXAMPLES = 3
# Below these, a first suggestion and a further one are too seldom right to be worth reading.
_LEAST_FIRST = 0.1
_LEAST_OTHER = 0.01
_ROWS_TO_FILTER = 5_000
_MOST_CELLS = 400_000  # source words by target words by pairs, in one array

Place = tuple[Pair, int, int]  # with a phrase's offsets in the source
Filter = Callable[[Occurrence], bool]


class Alignment(NamedTuple):
    """How one pair translates a phrase. Offsets count characters."""

    source: str
    target: str
    source_span: tuple[int, int]
    target_span: tuple[int, int] | None  # None if no word could be its translation
    confidence: float
    key: str  # the `translation_key` of the span; empty if there is none
    pair_id: int | None = None

    @property
    def text(self) -> str:
        return self.target[slice(*self.target_span)] if self.target_span else ""


class Suggestion(NamedTuple):
    """One translation of a phrase."""

    translation: str  # in citation form
    confidence: float
    segments: int  # of those that were read
    examples: Sequence[Alignment] = ()  # the clearest first


class Translator:
    """Finds phrases' translations in a memory. It caches, so make a new one when that changes.

    `filters` are for phrases that match only some occurrences of their words, as IT does of "it".
    """

    def __init__(
        self,
        memory: Memory,
        filters: Mapping[str, Filter] | None = None,
        associations: Associations | None = None,
    ) -> None:
        self.memory = memory
        self.associations = associations or Associations(memory)
        self.filters = filters or {}
        self.samples: dict[str, list[Indexed]] = {}  # of the prefetched phrases
        self.alone: dict[str, list[Indexed]] = {}  # the pairs that are one of them alone
        self._sample = lru_cache(maxsize=16)(partial(self._find, limit=PHRASE_SAMPLE))
        self.partners = lru_cache(maxsize=4096)(self._partners)

    def prefetch(self, phrases: Sequence[str]) -> None:
        """Fetch the pairs for the next hundred or so phrases together."""
        plain = [phrase for phrase in phrases if not self._needs_filtering(phrase)]
        readings = [[each.lemmas for each in self._readings(phrase)] for phrase in plain]
        found = self.associations.pairs_with_each(readings, PHRASE_SAMPLE)
        self.samples = dict(zip(plain, found, strict=True)) | {
            phrase: [row for row, _ in self._sample(phrase)]
            for phrase in set(phrases).difference(plain)
        }
        self.alone = self._fetch_alone([phrase for phrase in phrases if self.samples[phrase]])

    def suggest(self, phrase: str, forbidden: Iterable[str] = ()) -> list[Suggestion]:
        """The best translations, in no inflection of any that is forbidden."""
        if not (found := self.occurrences(phrase)):
            return []
        pooled = pool(found, *self._scored(found, phrase), phrase, self.memory)
        return self.best_of(phrase, pooled, built_in_weights().translations, forbidden)

    def suggest_from(self, phrase: str, places: Sequence[Place]) -> list[Suggestion]:
        """As `suggest`, however unsure, from just these pairs. The memory need not have them."""
        found = sorted(filter(None, (self._occurrence(*place) for place in places)), key=_cells)
        if not (found := next(_chunks(found), [])):
            return []
        pooled = pool(found, *self._scored(found, phrase), phrase, self.memory)
        whole = [each for each in found if each.is_whole_segment]
        return self.best_of(
            phrase, pooled, built_in_weights().translations, (), whole, _LEAST_OTHER
        )

    def locate_all(self, phrase: str, places: Sequence[Place]) -> list[Alignment]:
        """The phrase's translation in each pair, given its source offsets. The pairs need not be in
        the memory."""
        found = [self._occurrence(*place) for place in places]
        aligned = iter(self._align([each for each in found if each], phrase))
        return [
            next(aligned)._replace(source_span=(start, end))
            if occurrence
            else Alignment(pair.source, pair.target, (start, end), None, 0.0, "")
            for occurrence, (pair, start, end) in zip(found, places, strict=True)
        ]

    def uses(self, phrase: str, limit: int | None = None) -> list[Place]:
        """The pairs that hold the phrase, with its offsets; with `limit`, a fair sample."""
        return [
            (Pair(self.memory.language, row.source, row.target), *occurrence.span)
            for row, occurrence in self._find(phrase, limit)
        ]

    def alignments(self, phrase: str, limit: int | None = None) -> list[Alignment]:
        """The best span in each of the phrase's `uses`."""
        found = self._find(phrase, limit)
        aligned = self._align([occurrence for _, occurrence in found], phrase)
        return [
            each._replace(pair_id=row.id) for (row, _), each in zip(found, aligned, strict=True)
        ]

    def occurrences(self, phrase: str) -> list[Occurrence]:
        """The occurrences that suggestions are drawn from."""
        by_size = sorted((occurrence for _, occurrence in self._sample(phrase)), key=_cells)
        return next(_chunks(by_size), [])

    def best_of(
        self,
        phrase: str,
        pooled: Pool,
        chooser: Chooser,
        forbidden: Iterable[str] = (),
        whole: Sequence[Occurrence] | None = None,
        least: float = _LEAST_FIRST,
    ) -> list[Suggestion]:
        language, options = self.memory.language, []
        if pooled.keys:
            scores = chooser.scores(chooser.table(pooled.features))
            chances = probabilities(scores, np.zeros(len(scores), np.int64))
            # If every "pump" is a "heat pump", no count can tell whether "Wärmepumpe" means both.
            chances[pooled.may_be_of_a_longer_term()] /= 2
            options = list(map(Option, pooled.keys, chances.tolist(), pooled.uses))
        whole = self._whole_segments(phrase) if whole is None else whole
        options = with_whole_segments(phrase, options, whole, language)
        refused = {translation_key(text, language) for text in forbidden}
        suggestions: dict[str, Suggestion] = {}
        for _, chance, every_use in sorted(options, key=lambda option: -option.chance):
            if chance < _LEAST_OTHER or len(suggestions) == MOST_SUGGESTIONS:
                break
            uses = _clearest(every_use)
            is_worth_a_first = chance >= least or (refused and uses[0].probability > 0.8)
            if suggestions or is_worth_a_first:
                text = citation_form(phrase, every_use, self.associations)
                if refused.isdisjoint(translation_key(t, language) for t in (text, uses[0].text)):
                    examples = [self._alignment(use.occurrence, use) for use in uses[:_EXAMPLES]]
                    suggestion = Suggestion(text, round(chance, 3), len(uses), examples)
                    suggestions.setdefault(text.lower(), suggestion)
        return list(suggestions.values())

    def _fetch_alone(self, phrases: Sequence[str]) -> dict[str, list[Indexed]]:
        wanted = [(phrase, each.lemmas) for phrase in phrases for each in self._readings(phrase)]
        found = self.memory.pairs_with_only([lemmas for _, lemmas in wanted], PHRASE_SAMPLE)
        alone: dict[str, list[Indexed]] = {phrase: [] for phrase in phrases}
        for (phrase, _), rows in zip(wanted, found, strict=True):
            alone[phrase] += rows
        return alone

    def _whole_segments(self, phrase: str) -> list[Occurrence]:
        """They are looked up on their own, since a frequent phrase's sample would miss them."""
        rows = (self.alone if phrase in self.alone else self._fetch_alone([phrase]))[phrase]
        return [each for _, each in self._occurrences_in(rows, phrase) if each.is_whole_segment]

    def _readings(self, phrase: str) -> list[Reading]:
        return readings_of(phrase, self.memory.source_language)

    def _occurrence(self, pair: Pair, start: int, end: int) -> Occurrence | None:
        if max(len(pair.source), len(pair.target)) > MAX_CHARACTERS:
            return None
        source = source_side(pair.source, self.memory.source_language)
        target = target_side(pair.target, self.memory.language)
        words = source.words[:-1]
        inside = np.flatnonzero((words["end"] > start) & (words["start"] < end))
        if not 0 < len(inside) <= MAX_PHRASE_WORDS or not target.keys:
            return None
        return Occurrence(source, target, int(inside[0]), int(inside[-1]) + 1)

    def _partners(self, phrase: str) -> Partners:
        return self.associations.phrase_partners([row for row, _ in self._sample(phrase)])

    def _needs_filtering(self, phrase: str) -> bool:
        """The index knows neither capitals nor numbers, so these phrases read more rows."""
        keys = (key for reading in self._readings(phrase)[:1] for key in reading.keys)
        return phrase in self.filters or any(key[0].isdigit() or key.isupper() for key in keys)

    def _find(self, phrase: str, limit: int | None) -> list[tuple[Indexed, Occurrence]]:
        """The pairs that hold a phrase, the lowest ids first, each with its first occurrence."""
        if limit == PHRASE_SAMPLE and phrase in self.samples:
            rows = self.samples[phrase]
        else:
            read = limit and max(limit, _ROWS_TO_FILTER * self._needs_filtering(phrase))
            rows = self.associations.pairs_with((r.lemmas for r in self._readings(phrase)), read)
        return list(islice(self._occurrences_in(rows, phrase), limit))

    def _occurrences_in(
        self, rows: Iterable[Indexed], phrase: str
    ) -> Iterator[tuple[Indexed, Occurrence]]:
        keys, is_own = [each.keys for each in self._readings(phrase)], self.filters.get(phrase)
        for row in rows:
            source = source_side(row.source, self.memory.source_language)
            target = target_side(row.target, self.memory.language)
            if target.keys and (
                own := next(filter(is_own, occurrences(source, target, keys)), None)
            ):
                yield row, own

    def _scored(
        self, found: Sequence[Occurrence], phrase: str
    ) -> tuple[Spans, Floats, NDArray[np.float64]]:
        spans = list_spans(found, self.partners(phrase), self.associations)
        chooser = built_in_weights().spans
        scores = chooser.scores(chooser.table(spans.features))
        return spans, scores, probabilities(scores, spans.occurrence)

    def _align(self, found: Sequence[Occurrence], phrase: str) -> list[Alignment]:
        aligned = []
        for chunk in _chunks(found):
            spans, _, chances = self._scored(chunk, phrase)
            order = np.lexsort((-chances, spans.occurrence))
            rows, firsts = np.unique(spans.occurrence[order], return_index=True)
            uses = uses_of(chunk, spans, chances, order[firsts].tolist())
            best = dict(zip(rows.tolist(), uses, strict=True))
            for row, each in enumerate(chunk):
                use = Use(each, 0, 0, 1) if each.is_whole_segment else best.get(row)
                aligned.append(self._alignment(each, use and completed(use, self.memory)))
        return aligned

    def _alignment(self, occurrence: Occurrence, use: Use | None) -> Alignment:
        texts = occurrence.source.text, occurrence.target.text
        if not use:
            return Alignment(*texts, occurrence.span, None, 0.0, "")
        key = translation_key(use.text, self.memory.language)
        return Alignment(*texts, occurrence.span, (use.start, use.end), use.probability, key)


def _cells(occurrence: Occurrence) -> int:
    return len(occurrence.source.words) * len(occurrence.target.words)


def _chunks(found: Sequence[Occurrence]) -> Iterator[list[Occurrence]]:
    chunk: list[Occurrence] = []
    rows = columns = 0
    for each in found:
        sizes = len(each.source.words), len(each.target.words)
        rows, columns = max(rows, sizes[0]), max(columns, sizes[1])
        if chunk and (
            len(chunk) == PHRASE_SAMPLE or (len(chunk) + 1) * rows * columns > _MOST_CELLS
        ):
            yield chunk
            chunk, (rows, columns) = [], sizes
        chunk.append(each)
    if chunk:
        yield chunk


def _clearest(uses: list[Use]) -> list[Use]:
    """The likely uses, one for each pair and the best first. If none is likely, the best alone."""
    uses = sorted(uses, key=lambda use: -use.probability)
    distinct = {
        (u.occurrence.source.text, u.occurrence.target.text): u for u in uses[::-1]
    }.values()
    clear = [use for use in distinct if use.probability >= 0.2]
    return sorted(clear, key=lambda use: -use.probability) or uses[:1]
