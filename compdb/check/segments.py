"""The segments of the files to check, whatever brings their translations."""

from collections.abc import Generator, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from compdb.check.findings import CheckReport
from compdb.check.mislabelled import are_swapped, is_rather_in, is_swapped
from compdb.check.omissions import Omissions, Reason
from compdb.errors import UsageError
from compdb.text.aligning import (
    FoundParallel,
    ParallelReader,
    ParallelReading,
    Translation,
    find_parallel,
)
from compdb.text.languages.tags import same_language, serving_languages
from compdb.text.reading import Block, files
from compdb.text.reading.blocks import Exclusion, Target
from compdb.text.reading.discovery import real_path
from compdb.text.reading.formats import TEXT, format_of, icu

_SAMPLE_BLOCKS = 100
# A block that is excluded for any other cause is checked all the same.
_REASONS: dict[Exclusion | None, Reason] = {
    "untranslatable": Reason.LOCKED,
    "obsolete": Reason.OBSOLETE,
    "no words": Reason.NO_WORDS,
    "unread": Reason.UNREAD,
}


class Segment(NamedTuple):
    """A source text and one translation of it, with the file and place that they came from."""

    version: str  # the path that was given for its translation
    language: str
    path: str
    id: str | int
    source: str
    target: str | None  # None where nothing could be aligned with the source
    hashed: tuple[str, str] | None = None  # see `Finding`


class Segments:
    """Each segment of the input is either given out, or counted in the report as passed over."""

    def __init__(
        self, language: str, wanted: Sequence[str], report: CheckReport, *, starts_early: bool
    ) -> None:
        """`starts_early` is for bilingual files. See `DocumentReader`."""
        self._starts_early = starts_early
        self._language = language
        self._wanted = wanted
        self._report = report
        self._inputs = report.inputs
        self._omissions = Omissions(report, language)
        self._checked_languages = set(wanted)

    def read(
        self, paths: Sequence[str], translations: Sequence[Translation]
    ) -> Generator[Segment, None, None]:
        roots = list(dict.fromkeys(map(real_path, paths)))
        if translations:
            yield from self._with_translations(roots, translations)
        else:
            with ParallelReader(self._language, {}, starts_early=self._starts_early) as reader:
                for root in roots:
                    yield from self._of_bilingual_files(root, reader)
            self._omissions.suggest_translation(roots)
        self._omissions.close(self._checked_languages, set(roots))
        self._inputs.update(roots, (each.path for each in translations))

    def _with_translations(
        self, roots: list[Path], translations: Sequence[Translation]
    ) -> Iterator[Segment]:
        """Translations into one language are rivals, so each is read on its own."""
        for each in translations:
            if self._wanted and not serving_languages(each.language, self._wanted):
                continue
            found = find_parallel(roots, [each], self._language)
            rivals = {other.path for other in translations} - {each.path, *roots}
            found.files = [f for f in found.files if not any(map(f.is_relative_to, rivals))]
            _require_files(found, roots[0])
            self._omissions.of_search(found)
            self._omissions.of_pairing(found, each, is_whole=all(map(files.is_folder, roots)))
            self._inputs.update(found.files)
            found.files = [path for path in found.files if path in found.translations]
            with ParallelReader(self._language, found.translations) as reader:
                for reading in reader.read(found.files):
                    path = found.translations[reading.path][0].path
                    self._inputs.add(path)
                    if self._is_usable(reading):
                        self._omissions.of_reading(reading)
                        yield from self._aligned_segments(reading, each, path)

    def _of_bilingual_files(self, root: Path, reader: ParallelReader) -> Iterator[Segment]:
        found = find_parallel([root], [], self._language)
        _require_files(found, root)
        self._omissions.of_search(found)
        total = len(found.files)
        found.files = [path for path in found.files if path not in self._inputs]
        originals = []
        for reading in reader.read(found.files):
            if _is_original(reading):
                originals.append(reading.path)
                for id_, block in _numbered(reading):
                    place = reading.path, id_
                    self._omissions.of_segment(*place, Reason.ORIGINAL, self._language, block.text)
                continue
            self._inputs.add(reading.path)
            if self._is_usable(reading):
                for id_, block in _numbered(reading):
                    yield from self._own_segments(root, reading.path, id_, block)
                self._omissions.of_reading(reading)
        self._omissions.of_originals(originals, is_all=len(originals) == total)
        if len(originals) < total or not total:
            self._omissions.of_unrecognised(found, root)

    def _is_usable(self, reading: ParallelReading) -> bool:
        sample = list(islice(reading.all_blocks(), _SAMPLE_BLOCKS))
        if reading.error:
            problem = reading.error
        elif not sample and (format_of(reading.path) or TEXT).is_bilingual:
            problem = "it is empty. Ask for the file again"
        elif self._are_swapped(sample):
            problem = (
                "its sources and translations seem to have changed places. "
                "Swap the two, or correct the languages that the file names"
            )
        else:
            return True
        self._omissions.of_unusable(reading.path, problem)
        return False

    def _are_swapped(self, blocks: list[Block]) -> bool:
        """Labels are too short to show it one by one."""
        pairs = [
            (block.text, target)
            for block in blocks
            for target in block.translations[:1]
            if target.language and target.text not in ("", block.text)
        ]
        sources, targets = " ".join(s for s, _ in pairs), " ".join(t.text for _, t in pairs)
        return bool(pairs) and are_swapped(sources, targets, self._language, pairs[0][1].language)

    def _aligned_segments(
        self, reading: ParallelReading, translation: Translation, path: Path
    ) -> Iterator[Segment]:
        language = translation.language
        unaligned = total = 0
        for id_, block in _numbered(reading):
            tags = serving_languages(language, {t.language for t in block.translations} - {""})[:1]
            blank = Segment(str(translation.path), language, str(path), id_, block.text, None)
            if reason := _reason_to_skip(block):
                self._omissions.of_segment(path, id_, reason)
            elif tags:
                total += 1
                for target in block.translations:
                    if target.language in tags:
                        yield from self._checked(path, blank, block, target)
            elif block.excluded:
                is_foreign = block.excluded == "foreign"
                reason = Reason.FOREIGN_SOURCE if is_foreign else Reason.NO_SOURCE
                self._omissions.of_segment(path, id_, reason)
            else:
                total, unaligned = total + 1, unaligned + 1
                self._omissions.of_segment(path, id_, Reason.UNALIGNED)
                yield blank._replace(hashed=_hashed(block, Target(language, "")))
        self._omissions.of_alignment(path, unaligned, total)

    def _own_segments(
        self, root: Path, path: Path, id_: str | int, block: Block
    ) -> Iterator[Segment]:
        if reason := _reason_to_skip(block):
            self._omissions.of_segment(path, id_, reason)
            return
        if not block.translations:
            self._omissions.of_segment(path, id_, Reason.NO_TRANSLATION)
        languages = [self._checked_as(target.language) for target in block.translations]
        for language, target in zip(languages, block.translations, strict=True):
            if language:
                blank = Segment(str(root), language, str(path), id_, block.text, None)
                yield from self._checked(path, blank, block, target)
            elif target.language and any(languages):
                self._omissions.of_segment(path, id_, Reason.NOT_ASKED_FOR)
            else:
                reason = self._reason_to_leave_out(target)
                is_in_doubt = reason is Reason.NOT_ASKED_FOR and target.text != block.text
                self._omissions.of_segment(
                    path, id_, reason, target.language, target.text * is_in_doubt
                )

    def _reason_to_leave_out(self, target: Target) -> Reason:
        """For a segment that has nothing in a checked language, and so may be labelled wrongly."""
        tag = target.language
        if not tag:
            return Reason.NO_LANGUAGE if target.text else Reason.NO_TRANSLATION
        if same_language(tag, self._language):
            return Reason.OWN_LANGUAGE
        if any(same_language(tag, wanted) for wanted in self._wanted):
            return Reason.OTHER_REGION
        if is_rather_in(target.text, tag, self._wanted, self._language):
            return Reason.MISLABELLED
        return Reason.NOT_ASKED_FOR

    def _checked(
        self, path: Path, blank: Segment, block: Block, target: Target
    ) -> Iterator[Segment]:
        """`blank` has all but the target. An ICU message gives a segment for each branch."""
        if target.state == "unused":
            self._omissions.of_segment(path, blank.id, Reason.UNUSED_FORM)
        elif not block.text:
            reason = Reason.NO_SOURCE if target.text else Reason.NO_WORDS
            self._omissions.of_segment(path, blank.id, reason)
        elif is_swapped(block.text, target.text, self._language, blank.language):
            self._omissions.of_segment(path, blank.id, Reason.SWAPPED)
        else:
            self._checked_languages.add(blank.language)
            hashed = _hashed(block, target)
            for source, text in _variant_pairs(block, target):
                self._report.checked += 1
                yield blank._replace(source=source, target=text, hashed=hashed)

    def _checked_as(self, tag: str) -> str:
        """`--to` picks among languages, and names a language or region that a file leaves open."""
        if not tag:
            return self._wanted[0] if len(self._wanted) == 1 else ""
        if same_language(tag, self._language):
            return ""
        if not self._wanted or tag in self._wanted:
            return tag
        asked = [wanted for wanted in self._wanted if serving_languages(wanted, [tag])]
        if not asked:
            return ""
        return tag if "-" in tag else max(tag, asked[0], key=len)


def _is_original(reading: ParallelReading) -> bool:
    """Whether it is a document, a template or a program's strings, not a failed translation."""
    kind = format_of(reading.path) or TEXT
    may_be_translated = kind.is_bilingual or kind.module == ".xlsx"
    blocks = [*islice(reading.blocks(), 1)]
    if reading.error or (may_be_translated and not (blocks and blocks[0].key)):
        return False
    return not any(block.translations for block in reading.all_blocks())


def _numbered(reading: ParallelReading) -> Iterator[tuple[str | int, Block]]:
    number = 0
    for block in reading.all_blocks():
        number += not block.excluded
        yield block.id or number, block


def _reason_to_skip(block: Block) -> Reason | None:
    return Reason.LOCKED if block.is_locked else _REASONS.get(block.excluded)


def _variant_pairs(block: Block, target: Target) -> list[tuple[str, str]]:
    if not target.text or not (block.variants or target.variants):
        return [(block.text, target.text)]
    sources, targets = (dict(side.variants) or {"": side.text} for side in (block, target))
    return icu.paired(sources, targets)


def _hashed(block: Block, target: Target) -> tuple[str, str] | None:
    """The whole message's texts as release 0.2.0 read them, unless they are those shown."""
    if block.id_text is target.id_text is None and not (block.variants or target.variants):
        return None
    source = block.text if block.id_text is None else block.id_text
    return source, target.text if target.id_text is None else target.id_text


def _require_files(found: FoundParallel, root: Path) -> None:
    if not found.files and not found.problems:
        raise UsageError(f"{root} holds no file that compdb can read. Check the path.")
