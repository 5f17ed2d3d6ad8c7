"""The segments of the files to check, whatever brings their translations."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from compdb.check.findings import CheckReport
from compdb.check.omissions import Omissions, has_translations, is_swapped
from compdb.errors import UsageError
from compdb.text.aligning import (
    FoundParallel,
    ParallelReader,
    ParallelReading,
    Translation,
    find_parallel,
)
from compdb.text.languages.tags import serving_languages
from compdb.text.reading import Block, files
from compdb.text.reading.discovery import real_path


class Segment(NamedTuple):
    """A source text and one translation of it, with the file and place that they came from."""

    version: str  # the path that was given for its translation
    language: str
    path: str
    id: str | int
    source: str
    target: str | None  # None where nothing could be aligned with the source


class Segments:
    """Whatever cannot be checked goes into the report."""

    def __init__(self, language: str, wanted: Sequence[str], report: CheckReport) -> None:
        self._language = language
        self._wanted = wanted
        self._inputs = report.inputs
        self._omissions = Omissions(report)

    def read(self, paths: Sequence[str], translations: Sequence[Translation]) -> Iterator[Segment]:
        roots = list(dict.fromkeys(map(real_path, paths)))
        if translations:
            yield from self._with_translations(roots, translations)
        else:
            for root in roots:
                yield from self._of_bilingual_files(root)
            self._omissions.suggest_translation(roots)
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
            for reading in self._readings(found):
                path = found.translations[reading.path][0].path
                self._inputs.add(path)
                if self._is_usable(reading):
                    yield from self._aligned_segments(reading, each, path)

    def _of_bilingual_files(self, root: Path) -> Iterator[Segment]:
        found = find_parallel([root], [], self._language)
        _require_files(found, root)
        self._omissions.of_search(found)
        total = len(found.files)
        found.files = [path for path in found.files if path not in self._inputs]
        monolingual = []
        for reading in self._readings(found):
            if not reading.error and not has_translations(reading):
                monolingual.append(reading.path)
                continue
            self._inputs.add(reading.path)
            if self._is_usable(reading):
                yield from self._own_segments(reading, root)
        self._omissions.of_monolingual(monolingual, is_all=len(monolingual) == total)

    def _readings(self, found: FoundParallel) -> Iterator[ParallelReading]:
        with ParallelReader(self._language, found.translations) as reader:
            yield from reader.read(found.files)

    def _is_usable(self, reading: ParallelReading) -> bool:
        if reading.error:
            self._omissions.of_file(reading.path, reading.error)
            return False
        if is_swapped(reading, self._language):
            self._omissions.of_swapped(reading.path, self._language)
            return False
        self._omissions.of_reading(reading)
        return True

    def _aligned_segments(
        self, reading: ParallelReading, translation: Translation, path: Path
    ) -> Iterator[Segment]:
        language, version, name = translation.language, str(translation.path), str(path)
        unaligned = total = 0
        for id_, block in _unlocked(reading):
            targets = {each.language or language: each.text for each in block.translations}
            own = serving_languages(language, targets)
            total += 1
            unaligned += not own
            target = targets[own[0]] if own else None
            yield Segment(version, language, name, id_, block.text, target)
        self._omissions.of_alignment(path, unaligned, total)

    def _own_segments(self, reading: ParallelReading, root: Path) -> Iterator[Segment]:
        version, name = str(root), str(reading.path)
        is_unnamed = False
        for id_, block in _unlocked(reading):
            for target in block.translations:
                if language := self._checked_as(target.language):
                    yield Segment(version, language, name, id_, block.text, target.text)
                elif not target.language:
                    is_unnamed = True
        if is_unnamed:
            self._omissions.of_file(
                reading.path, "it does not name its target language. Give --to LANGUAGE"
            )

    def _checked_as(self, tag: str) -> str:
        """`--to` picks among languages, and names a language or region that a file leaves open."""
        if not tag:
            return self._wanted[0] if len(self._wanted) == 1 else ""
        if not self._wanted or tag in self._wanted:
            return tag
        asked = [wanted for wanted in self._wanted if serving_languages(wanted, [tag])]
        return max(tag, asked[0], key=len) if asked else ""


def _unlocked(reading: ParallelReading) -> Iterator[tuple[str | int, Block]]:
    for number, block in enumerate(reading.blocks(), 1):
        if not block.is_locked:
            yield block.id or number, block


def _require_files(found: FoundParallel, root: Path) -> None:
    if not found.files and not found.problems:
        raise UsageError(f"{root} holds no file that compdb can read. Check the path.")
