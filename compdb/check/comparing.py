"""The findings that need all of a term's segments: what stands in its place, and what varies."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from operator import attrgetter

from compdb.check.cores import Cores
from compdb.check.disk_lists import DiskLists
from compdb.check.memories import Memories
from compdb.check.naming import Naming, named
from compdb.check.report_builder import Draft, ReportBuilder
from compdb.check.wordings import (
    MOST_USES,
    Wording,
    commonest_spelling,
    may_vary,
    use_of,
    wordings_of,
)
from compdb.dictionary.glossary.findings import Finding
from compdb.runtime.batching import batches, batches_by_size
from compdb.suggest.model.pooling import translation_key
from compdb.suggest.model.translator import Translator
from compdb.text.analysis.tokens import Span

_SPELLINGS = 20
_DRAFTS_IN_A_TASK = 300
_FEWEST_FOR_WORKERS = 1_500  # missing translations; each worker has to index the pairs first
_MOST_TERMS = 500  # whose wordings are ranked, for each language; more would outlast the check


class Comparisons:
    """Keeps the uses of terms until all segments are read, and then records their findings."""

    def __init__(self, builder: ReportBuilder, memories: Memories) -> None:
        self._builder = builder
        self._memories = memories
        self._scopes: dict[tuple[str, str], int] = {}
        self._compared: Counter[str] = Counter()
        # Each is by term and language.
        self.failed: DiskLists[Draft] = DiskLists()
        self.allowed: DiskLists[Draft] = DiskLists()  # `expected` is the translation that was used
        self.untranslated: DiskLists[Draft] = DiskLists()  # the dictionary has none

    def finish(self, cores: Cores) -> None:
        self._scopes |= self._builder.scopes()
        for language in dict.fromkeys(language for _, language in self.failed.sizes):
            for term, namings in groupby(self._named(language, cores), attrgetter("term")):
                self._record_missing(term, language, namings)
        for term, language in self.allowed.sizes:
            self._compare(self.allowed, term, language, _allowed_wordings)
        for (term, language), _ in self.untranslated.sizes.most_common():
            self._compare(self.untranslated, term, language, partial(self._own_wordings, term))
        if max(self._compared.values(), default=0) > _MOST_TERMS:
            self._builder.report.notes.append(
                f"Of the terms with no translation, only the {_MOST_TERMS} commonest doubtful ones "
                "were compared. For all, ingest the files and run `compdb inconsistencies`."
            )

    def _named(self, language: str, cores: Cores) -> Iterator[Naming]:
        sizes = {term: size for (term, own), size in self.failed.sizes.items() if own == language}
        namings = (
            Naming(term, drafts, max(segments * len(drafts) // size // 2 + 1, 2))
            for term, size in sizes.items()
            for segments in [self._builder.term(term, language).segments]
            for drafts in batches(self.failed.get((term, language)), MOST_USES)
        )
        is_many = sum(sizes.values()) >= _FEWEST_FOR_WORKERS
        packed = self._memories.packed(language) if is_many else None
        there = (lambda _: packed) if packed else None
        tasks = batches_by_size(namings, _DRAFTS_IN_A_TASK, lambda naming: len(naming.drafts))

        def here(_: object) -> Translator | bytes:
            return self._memories.translator(language)

        for done in cores.map(named, tasks, here, there):
            yield from done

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

    def _own_wordings(self, term: str, findings: Sequence[Finding]) -> list[Wording]:
        uses, language = list(map(use_of, findings)), findings[0].language
        if not may_vary(uses, self._memories.source_language):
            return []
        self._compared[language] += 1
        if self._compared[language] > _MOST_TERMS:
            return []
        return wordings_of(uses, partial(self._memories.translator(language).locate_all, term))

    def _compare(
        self,
        uses: DiskLists[Draft],
        term: str,
        language: str,
        wordings_in: Callable[[Sequence[Finding]], list[Wording]],
    ) -> None:
        """Report the uses of a term that differ from most."""
        if uses.sizes[term, language] < 2:
            return
        scopes: dict[int, list[Draft]] = defaultdict(list)
        for draft in islice(uses.get((term, language)), MOST_USES):
            scopes[self._scopes[draft.version, language]].append(draft)
        own = self._builder.term(term, language)
        own.segments = own.segments or uses.sizes[term, language]
        for drafts in scopes.values():
            if len({draft.finding.target for draft in drafts}) < 2:
                continue
            wordings = wordings_in([draft.finding for draft in drafts])
            for number, span in sorted(
                use for other in wordings[1:] for use in other.spans.items()
            ):
                version, finding, _ = drafts[number]
                finding = finding._replace(kind="inconsistent", expected=wordings[0].text)
                self._builder.record(version, finding.at(span))


def _allowed_wordings(findings: Sequence[Finding]) -> list[Wording]:
    spans: dict[str, dict[int, Span]] = defaultdict(dict)
    for number, finding in enumerate(findings):
        spans[finding.expected or ""][number] = finding.target_span or (0, 0)
    return sorted((Wording(*item) for item in spans.items()), key=lambda each: -len(each.spans))
