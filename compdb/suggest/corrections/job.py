"""`compdb corrections`: reads the files, finds and counts the terms, and asks the dictionary."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import accumulate
from tempfile import TemporaryFile
from typing import IO

from compdb.database.connection import Store
from compdb.errors import UsageError
from compdb.runtime.batching import batches_by_size
from compdb.runtime.collecting import collector_paused
from compdb.runtime.workers import Workers
from compdb.runtime.workers.local import LocalWorkers
from compdb.suggest.corrections.counting import Tally, tallies_of
from compdb.suggest.corrections.edits import Edit, PostEdit, analysed
from compdb.suggest.corrections.mining import Miner
from compdb.suggest.corrections.reading import PostEditReader
from compdb.suggest.corrections.report import Correction, CorrectionReport, Standing
from compdb.suggest.memory import StoredMemory, memory_sizes
from compdb.suggest.model.memory import JoinedMemory, ListMemory, Memory
from compdb.suggest.model.pooling import translation_key
from compdb.suggest.model.segments import source_side, target_side
from compdb.suggest.model.translator import Translator
from compdb.suggest.terms import Terms
from compdb.text.aligning import Pair, Translation
from compdb.text.analysis.pipelines import language_of
from compdb.text.languages.tags import is_abroad, serving_languages

CHARACTERS_AT_ONCE = 400_000  # of source text: about 5,000 segments
_SHOWN_PROBLEMS = 5
_FIRST_ROWS = (10, 50, 200)


def corrections(
    store: Store | None,
    pipeline: str,
    paths: Sequence[str],
    finals: Sequence[Translation],
    drafts: Sequence[Translation],
    wanted: Sequence[str],
) -> CorrectionReport:
    """`store` is None where there is no corpus yet."""
    reader = PostEditReader(language_of(pipeline), wanted)
    report = report_on(reader.read(paths, finals, drafts), pipeline, store)
    report.problems = list(dict.fromkeys(reader.problems))
    report.passed_over, report.inputs = dict(reader.passed_over), reader.inputs
    if not report.segments:
        nothing = "The files hold no segment in that language. Check the paths and --to."
        shown, more = report.problems[:_SHOWN_PROBLEMS], len(report.problems) - _SHOWN_PROBLEMS
        raise UsageError("\n".join(shown + [f"And {more:,} more."] * (more > 0)) or nothing)
    return report


def report_on(
    segments: Iterable[PostEdit], pipeline: str, store: Store | None = None
) -> CorrectionReport:
    report, miners = CorrectionReport(language_of(pipeline)), defaultdict[str, Miner](Miner)
    with TemporaryFile() as file, LocalWorkers(1) as worker, collector_paused():
        edits: list[Edit] = []
        for next_edits in _analysed_ahead(segments, pipeline, worker):
            pickle.dump(edits, file)  # all but the last batch wait on disk to be counted
            edits.clear()
            edits = next_edits()
            report.segments += sum(edit.repeats for edit in edits)
            report.changed += sum(e.repeats for e in edits if e.segment.draft != e.segment.final)
            report.corrected_words += sum(len(edit.new_stems) * edit.repeats for edit in edits)
            _mine(edits, miners, report.source_language, store)
        found = [each for miner in miners.values() for each in miner.found]
        tallies = tallies_of(found, _all_edits(file, edits) if found else ())
    known = Terms(store, [tally.found.term for tally in tallies]) if store else None
    shares = [
        words / max(report.corrected_words, 1) for words in accumulate(t.words for t in tallies)
    ]
    report.rows = [_row(*both, known) for both in zip(tallies, shares, strict=True)]
    report.found = len(tallies)
    stored = store.value("translation_languages") if store else []
    for tag in miners:
        # A region such as de-CH has words of its own, which must not replace those of de.
        report.stored_as[tag] = tag if is_abroad(tag) else [*serving_languages(tag, stored), tag][0]
    report.prevented = {rows: [0.0, *shares[:rows]][-1] for rows in _FIRST_ROWS}
    return report


def _analysed_ahead(
    segments: Iterable[PostEdit], pipeline: str, worker: Workers
) -> Iterator[Callable[[], list[Edit]]]:
    """What gives each batch's edits. A worker analyses the next batch while this one is mined."""
    batches = batches_by_size(segments, CHARACTERS_AT_ONCE, lambda each: len(each.source) + 20)
    if not (first := next(batches, None)):
        return
    ready: Callable[[], list[Edit]] = partial(analysed, first, pipeline)
    for batch in batches:
        following = worker.submit(analysed, batch, pipeline).result
        yield ready
        ready = following
    yield ready


def _mine(
    edits: list[Edit], miners: Mapping[str, Miner], source_language: str, store: Store | None
) -> None:
    for language in dict.fromkeys(edit.segment.language for edit in edits):
        own = [edit for edit in edits if edit.segment.language == language]
        with store.transaction(snapshot=True) if store else nullcontext():
            miners[language].mine(own, _translator(own, source_language, store))
    # The next batch has other segments.
    source_side.cache_clear()
    target_side.cache_clear()


def _all_edits(file: IO[bytes], last: list[Edit]) -> Iterator[Edit]:
    yield from last
    last.clear()
    end = file.tell()
    file.seek(0)
    while file.tell() < end:
        yield from pickle.load(file)


def _translator(edits: list[Edit], source_language: str, store: Store | None) -> Translator:
    """Both the drafts and the final texts show which words translate which."""
    language = edits[0].segment.language
    pairs = (
        Pair(language, edit.segment.source, target)
        for edit in edits
        for target in (edit.segment.final, edit.segment.draft)
    )
    memory: Memory = ListMemory(pairs, source_language, language)
    if store and (tags := serving_languages(language, memory_sizes(store))):
        store.run("use_indexes_only")
        memory = JoinedMemory([memory, *(StoredMemory(store, tag) for tag in tags)])
    return Translator(memory)


def _row(tally: Tally, prevented: float, known: Terms | None) -> Correction:
    found = tally.found
    standing, expected = _standing(found.term, found.language, found.translation, known)
    return Correction(
        found.term,
        found.language,
        found.translation,
        tally.machine,
        tally.corrected,
        tally.uses,
        found.phrase.part_of_speech,
        found.confidence,
        standing,
        expected,
        round(prevented, 4),
        list(tally.examples.values()),
    )


def _standing(
    term: str, language: str, translation: str, known: Terms | None
) -> tuple[Standing, str | None]:
    if not known or not (entry := known.entries.get(term)):
        return "missing", None
    allowed = known.allowed(term, language) or [entry.term] * entry.do_not_translate
    key, expected = translation_key(translation, language), next(iter(allowed), None)
    forbidden = {translation_key(text, language) for text in known.forbidden(term, language)}
    if entry.status == "rejected":
        return "disagrees", None
    if key in (translation_key(text, language) for text in allowed):
        # An engine is given only the translations of accepted terms.
        return "ignored" if entry.status == "accepted" else "missing", expected
    return "disagrees" if allowed or key in forbidden else "missing", expected
