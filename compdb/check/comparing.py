"""The findings that need all of a term's segments: what stands in its place, and what varies."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice, tee
from operator import attrgetter
from typing import TypeVar

from compdb.check.cores import Cores
from compdb.check.disk_lists import DiskLists
from compdb.check.memories import LazyTranslator, Memories
from compdb.check.naming import Naming, named
from compdb.check.report_builder import Draft, ReportBuilder
from compdb.check.searching import Use
from compdb.check.wordings import (
    MOST_USES,
    USES_AT_ONCE,
    Wording,
    commonest_spelling,
    may_vary,
    use_of,
    wordings_of,
)
from compdb.runtime.batching import batches, batches_by_size
from compdb.suggest.model.pooling import translation_key
from compdb.suggest.model.translator import Translator
from compdb.text.analysis.tokens import Span

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_SPELLINGS = 20
_FEWEST_FOR_WORKERS = 1_500  # uses of terms; each worker has to index the pairs first
_MOST_TERMS = 500  # whose wordings are ranked, for each language; more would outlast the check


class Comparisons:
    """Keeps the uses of terms until all segments are read, and then records their findings."""

    def __init__(self, builder: ReportBuilder, memories: Memories, cores: Cores) -> None:
        self._cores = cores
        self._builder = builder
        self._memories = memories
        self._scopes: dict[tuple[str, str], int] = {}
        # Each is by term and language.
        self.failed: DiskLists[Draft] = DiskLists()
        self.allowed: DiskLists[Draft] = DiskLists()  # `expected` is the translation that was used
        self.untranslated: DiskLists[Draft] = DiskLists()  # the dictionary has none

    def finish(self) -> None:
        self._scopes |= self._builder.scopes()
        keys = chain(self.failed.sizes, self.untranslated.sizes)
        for language in dict.fromkeys(language for _, language in keys):
            translator = self._memories.translator(language)  # one at a time, since each is large
            for term, namings in groupby(self._named(language, translator), attrgetter("term")):
                self._record_missing(term, language, namings)
            self._compare_untranslated(language, translator)
        for term, language in self.allowed.sizes:
            for drafts in self._comparable(self.allowed, term, language):
                self._record_rarer(drafts, _allowed_wordings(drafts))

    def _named(self, language: str, translator: LazyTranslator) -> Iterator[Naming]:
        sizes = {term: size for (term, own), size in self.failed.sizes.items() if own == language}
        namings = (
            Naming(term, drafts, max(segments * len(drafts) // size // 2 + 1, 2))
            for term, size in sizes.items()
            for segments in [self._builder.term(term, language).segments]
            for drafts in batches(self.failed.get((term, language)), MOST_USES)
        )
        tasks = batches_by_size(namings, USES_AT_ONCE, lambda naming: len(naming.drafts))
        return chain.from_iterable(self._aligned(named, tasks, translator, sum(sizes.values())))

    def _aligned(
        self,
        task: Callable[[Translator, _Item], _Result],
        items: Iterable[_Item],
        translator: LazyTranslator,
        uses: int,
    ) -> Iterator[_Result]:
        tasks = (partial(translator.run, task, item) for item in items)
        is_large = uses >= _FEWEST_FOR_WORKERS and not translator.is_stored
        return self._cores.run(tasks, is_large=is_large)

    def _record_missing(self, term: str, language: str, namings: Iterable[Naming]) -> None:
        """Also note if most segments have the same other words."""
        spellings: dict[str, list[str]] = defaultdict(list)
        counts: Counter[str] = Counter()
        suggested: Sequence[str] = ()
        for naming in namings:
            suggested = suggested or naming.suggested
            for version, finding, _ in naming.drafts:
                is_open = self._builder.record(version, finding)
                if is_open and finding.found and finding.kind == "missing":
                    counts[key := translation_key(finding.found, language)] += 1
                    spellings[key] += [finding.found] * (counts[key] <= _SPELLINGS)
        own = self._builder.term(term, language)
        for key, count in counts.most_common(1):
            if count > 1 and 2 * count > own.segments:
                cited = (text for text in suggested if translation_key(text, language) == key)
                own.usual_wording = next(cited, None) or commonest_spelling(spellings[key])

    def _compare_untranslated(self, language: str, translator: LazyTranslator) -> None:
        sizes = {t: n for (t, own), n in self.untranslated.sizes.most_common() if own == language}
        doubtful = (
            (term, drafts)
            for term in sizes
            for drafts in self._comparable(self.untranslated, term, language)
            if may_vary(_uses(drafts), self._memories.source_language)
        )
        kept, sent = tee(
            batches_by_size(islice(doubtful, _MOST_TERMS), USES_AT_ONCE, lambda each: len(each[1]))
        )
        tasks = ([(term, _uses(drafts)) for term, drafts in batch] for batch in sent)
        results = self._aligned(wordings_of, tasks, translator, sum(sizes.values()))
        for found, batch in zip(results, kept, strict=True):
            for wordings, (_, drafts) in zip(found, batch, strict=True):
                self._record_rarer(drafts, wordings)
        if next(doubtful, None):
            self._builder.report.notes.append(
                f"Of the terms with no translation, only the {_MOST_TERMS} commonest doubtful ones "
                "were compared. For all, ingest the files and run `compdb inconsistencies`."
            )

    def _comparable(self, uses: DiskLists[Draft], term: str, language: str) -> list[list[Draft]]:
        """A term's uses, in the groups that should agree and have different targets."""
        if uses.sizes[term, language] < 2:
            return []
        scopes: dict[int, list[Draft]] = defaultdict(list)
        for draft in islice(uses.get((term, language)), MOST_USES):
            scopes[self._scopes[draft.version, language]].append(draft)
        own = self._builder.term(term, language)
        own.segments = own.segments or uses.sizes[term, language]
        return [each for each in scopes.values() if len({d.finding.target for d in each}) > 1]

    def _record_rarer(self, drafts: list[Draft], wordings: list[Wording]) -> None:
        """Report the uses of a term that differ from most."""
        for number, span in sorted(use for other in wordings[1:] for use in other.spans.items()):
            version, finding, _ = drafts[number]
            finding = finding._replace(kind="inconsistent", expected=wordings[0].text)
            self._builder.record(version, finding.at(span))


def _uses(drafts: list[Draft]) -> list[Use]:
    return [use_of(draft.finding) for draft in drafts]


def _allowed_wordings(drafts: list[Draft]) -> list[Wording]:
    spans: dict[str, dict[int, Span]] = defaultdict(dict)
    for number, (_, finding, _) in enumerate(drafts):
        spans[finding.expected or ""][number] = finding.target_span or (0, 0)
    return sorted((Wording(*item) for item in spans.items()), key=lambda each: -len(each.spans))
