"""A phrase's translations in a memory, and their places in single pairs."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, islice, starmap
from typing import NamedTuple

import numpy as np

from compdb.runtime.batching import batches
from compdb.runtime.collecting import collector_paused
from compdb.suggest.model.associations import PHRASE_SAMPLE, Associations, Partners, cached
from compdb.suggest.model.choosing import Chooser, built_in_weights, probabilities
from compdb.suggest.model.citing import citation_form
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
_MOST_CELLS = 200_000  # source words times target words, in all of a phrase's pairs
_CACHED_PHRASES = 4_096
PHRASES_AT_ONCE = 1_000

Place = tuple[Pair, int, int]  # with a phrase's offsets in the source
Places = tuple[str, Sequence[Place]]  # after their phrase
Forbidden = Mapping[str, Iterable[str]]  # translations, by phrase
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


class PhrasePairs(NamedTuple):
    """The pairs from which a phrase's suggestions are drawn."""

    phrase: str
    sample: list[Indexed]
    alone: list[Indexed]  # those that are the phrase alone, which a sample may miss


class Translator:
    """Finds phrases' translations in a memory. It caches, so make a new one when that changes.

    A call costs as much as some dozens of pairs do, so give it many phrases where you can.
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
        self._partners: dict[str, Partners] = {}

    def suggest(self, phrase: str, forbidden: Iterable[str] = ()) -> list[Suggestion]:
        """The best translations, in no inflection of any that is forbidden."""
        return self.suggest_all([phrase], {phrase: forbidden})[0]

    def suggest_all(
        self, phrases: Sequence[str], forbidden: Forbidden | None = None
    ) -> list[list[Suggestion]]:
        """`suggest` for each phrase."""
        fetched = map(self.fetch, batches(phrases, PHRASES_AT_ONCE))
        return [best for each in fetched for best in self.suggest_fetched(each, forbidden or {})]

    def fetch(self, phrases: Sequence[str]) -> list[PhrasePairs]:
        """The first step of `suggest_all`. A worker may do the second, `suggest_fetched`."""
        samples = dict(zip(phrases, self._rows(phrases, PHRASE_SAMPLE), strict=True))
        wanted = [
            (phrase, each.lemmas)
            for phrase, rows in samples.items()
            for each in (self._readings(phrase) if rows else ())
        ]
        found = self.memory.pairs_with_only([lemmas for _, lemmas in wanted], PHRASE_SAMPLE)
        alone: dict[str, list[Indexed]] = defaultdict(list)
        for (phrase, _), rows in zip(wanted, found, strict=True):
            alone[phrase] += rows
        return [PhrasePairs(phrase, samples[phrase], alone[phrase]) for phrase in phrases]

    @collector_paused()
    def suggest_fetched(
        self, fetched: Sequence[PhrasePairs], forbidden: Forbidden
    ) -> list[list[Suggestion]]:
        phrases = [each.phrase for each in fetched]
        samples = [list(self._occurrences_in(each.sample, each.phrase)) for each in fetched]
        partners = self.associations.phrase_partners([[row for row, _ in s] for s in samples])
        found = [_not_too_long(each for _, each in sample) for sample in samples]
        alone = [
            [each for _, each in self._occurrences_in(rows, phrase)] if own else []
            for (phrase, _, rows), own in zip(fetched, found, strict=True)
        ]
        return [
            self.best_of(phrase, options, whole, forbidden.get(phrase, ()))
            for phrase, options, whole in zip(
                phrases, self._options(phrases, found, partners), alone, strict=True
            )
        ]

    def suggest_from_each(self, asked: Sequence[Places]) -> list[list[Suggestion]]:
        """As `suggest_all`, however unsure, from these pairs, which the memory need not have."""
        phrases = [phrase for phrase, _ in asked]
        found = [_not_too_long(filter(None, starmap(self._occurrence, own))) for _, own in asked]
        options = self._options(phrases, found, self.partners(phrases))
        return [
            self.best_of(*each, least=_LEAST_OTHER)
            for each in zip(phrases, options, found, strict=True)
        ]

    def locate_each(self, asked: Sequence[Places]) -> list[list[Alignment]]:
        """Each phrase's translation in each of its pairs, which the memory need not have."""
        found = [list(starmap(self._occurrence, places)) for _, places in asked]
        aligned = self._align([each for each, _ in asked], [list(filter(None, f)) for f in found])
        return [
            [
                next(aligned)._replace(source_span=(start, end))
                if occurrence
                else Alignment(pair.source, pair.target, (start, end), None, 0.0, "")
                for occurrence, (pair, start, end) in zip(own, places, strict=True)
            ]
            for own, (_, places) in zip(found, asked, strict=True)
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
        aligned = self._align([phrase], [[occurrence for _, occurrence in found]])
        return [
            each._replace(pair_id=row.id) for (row, _), each in zip(found, aligned, strict=True)
        ]

    def occurrences(self, phrase: str) -> list[Occurrence]:
        """The occurrences that suggestions are drawn from."""
        return _not_too_long(each for _, each in self._find(phrase, PHRASE_SAMPLE))

    def partners(self, phrases: Sequence[str]) -> list[Partners]:
        """The target stems that go with each phrase as a whole."""

        def fetch(new: list[str]) -> list[Partners]:
            found = map(self._occurrences_in, self._rows(new, PHRASE_SAMPLE), new)
            return self.associations.phrase_partners([[row for row, _ in own] for own in found])

        return cached(self._partners, phrases, fetch, _CACHED_PHRASES)

    def best_of(
        self,
        phrase: str,
        guesses: Sequence[Option],
        found: Sequence[Occurrence],
        forbidden: Iterable[str] = (),
        least: float = _LEAST_FIRST,
    ) -> list[Suggestion]:
        """The guesses in citation form, together with the whole segments among `found`."""
        language, whole = self.memory.language, [each for each in found if each.is_whole_segment]
        options = with_whole_segments(phrase, guesses, whole, language)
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

    def _options(
        self, phrases: list[str], found: list[list[Occurrence]], partners: list[Partners]
    ) -> list[list[Option]]:
        if not any(found):
            return [[] for _ in phrases]
        weights, spans = built_in_weights(), list_spans(found, partners, self.associations)
        pooled = pool(phrases, found, spans, weights.spans, self.memory)
        return options_of(pooled, weights.translations, len(phrases))

    def _readings(self, phrase: str) -> list[Reading]:
        return readings_of(phrase, self.memory.source_language)

    def _occurrence(self, pair: Pair, start: int, end: int) -> Occurrence | None:
        if max(len(pair.source), len(pair.target)) > MAX_CHARACTERS:
            return None
        source = source_side(pair.source, self.memory.source_language)
        target = target_side(pair.target, self.memory.language)
        first = bisect_right(source.ends, start)
        stop = bisect_left(source.starts, end, hi=len(source.keys))
        is_usable = 0 < stop - first <= MAX_PHRASE_WORDS and target.keys
        return Occurrence(source, target, first, stop) if is_usable else None

    def _needs_filtering(self, phrase: str) -> bool:
        """The index knows neither capitals nor numbers, so these phrases read more rows."""
        keys = (key for reading in self._readings(phrase)[:1] for key in reading.keys)
        return phrase in self.filters or any(key[0].isdigit() or key.isupper() for key in keys)

    def _rows(self, phrases: Sequence[str], limit: int | None) -> list[list[Indexed]]:
        """For each phrase, the pairs that seem to hold it, the lowest ids first."""
        readings = {phrase: [each.lemmas for each in self._readings(phrase)] for phrase in phrases}
        found = {}
        for phrase in filter(self._needs_filtering, list(readings) if limit else ()):
            rows = self.associations.pairs_with(
                readings.pop(phrase), max(limit or 0, _ROWS_TO_FILTER)
            )
            found[phrase] = [row for row, _ in islice(self._occurrences_in(rows, phrase), limit)]
        others = self.associations.pairs_with_each(list(readings.values()), limit)
        found.update(zip(readings, others, strict=True))
        return [found[phrase] for phrase in phrases]

    def _find(self, phrase: str, limit: int | None) -> list[tuple[Indexed, Occurrence]]:
        return list(self._occurrences_in(self._rows([phrase], limit)[0], phrase))

    def _occurrences_in(
        self, rows: Iterable[Indexed], phrase: str
    ) -> Iterator[tuple[Indexed, Occurrence]]:
        """The pairs that do hold the phrase, each with its first occurrence."""
        readings, is_own = self._readings(phrase), self.filters.get(phrase)
        for row in rows:
            source = source_side(row.source, self.memory.source_language)
            target = target_side(row.target, self.memory.language)
            keys = [readings[0].keys, *(r.keys for r in readings[1:] if r.lemmas in row.lemmas)]
            if target.keys and (
                own := next(filter(is_own, occurrences(source, target, keys)), None)
            ):
                yield row, own

    def _align(self, phrases: list[str], found: list[list[Occurrence]]) -> Iterator[Alignment]:
        """One for each occurrence of each phrase."""
        every, chooser = list(chain.from_iterable(found)), built_in_weights().spans
        best: dict[int, Use] = {}
        for spans in list_spans(found, self.partners(phrases), self.associations) if every else ():
            chances = probabilities(chooser.scores(spans.features), spans.occurrence)
            order = np.lexsort((-chances, spans.occurrence))
            places, firsts = np.unique(spans.occurrence[order], return_index=True)
            uses = uses_of(every, spans, chances, order[firsts])
            best.update(zip(places.tolist(), uses, strict=True))
        for place, each in enumerate(every):
            use = Use(each, 0, 0, 1) if each.is_whole_segment else best.get(place)
            yield self._alignment(each, use and completed(use, self.memory))

    def _alignment(self, occurrence: Occurrence, use: Use | None) -> Alignment:
        texts = occurrence.source.text, occurrence.target.text
        if not use:
            return Alignment(*texts, occurrence.span, None, 0.0, "")
        key = translation_key(use.text, self.memory.language)
        return Alignment(*texts, occurrence.span, (use.start, use.end), use.probability, key)


def options_of(pooled: Pool, chooser: Chooser, phrases: int) -> list[list[Option]]:
    """Each phrase's translations, with their chances."""
    options: list[list[Option]] = [[] for _ in range(phrases)]
    if pooled.keys:
        chances = probabilities(chooser.scores(pooled.features), pooled.phrase)
        # If every "pump" is a "heat pump", no count can tell whether "Wärmepumpe" means both.
        chances[pooled.may_be_of_a_longer_term()] /= 2
        every = map(Option, pooled.keys, chances.tolist(), pooled.uses)
        for phrase, option in zip(pooled.phrase.tolist(), every, strict=True):
            options[phrase].append(option)
    return options


def _not_too_long(found: Iterable[Occurrence]) -> list[Occurrence]:
    """As many of the shortest as are worth their time."""
    by_size = sorted(found, key=lambda each: len(each.source.gaps) * len(each.target.gaps))
    cells = accumulate(len(each.source.gaps) * len(each.target.gaps) for each in by_size)
    return by_size[: min(max(bisect_right(list(cells), _MOST_CELLS), 1), PHRASE_SAMPLE)]


def _clearest(uses: list[Use]) -> list[Use]:
    """The likely uses, one for each pair and the best first. If none is likely, the best alone."""
    uses = sorted(uses, key=lambda use: -use.probability)
    distinct = {
        (u.occurrence.source.text, u.occurrence.target.text): u for u in uses[::-1]
    }.values()
    clear = [use for use in distinct if use.probability >= 0.2]
    return sorted(clear, key=lambda use: -use.probability) or uses[:1]
