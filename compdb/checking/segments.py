"""The segments of the files to check, whatever brings their translations."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from compdb.aligning import FoundParallel, ParallelReader, Translation, find_parallel
from compdb.checking.findings import CheckReport
from compdb.errors import UsageError
from compdb.languages.tags import serving_languages
from compdb.notices import quoted
from compdb.reading.discovery import real_path
from compdb.reading.formats.bilingual import UNNAMED_LANGUAGE


class Segment(NamedTuple):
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
        self._report = report

    def read(self, paths: Sequence[str], translations: Sequence[Translation]) -> Iterator[Segment]:
        # Translations into one language are rivals, so each is read on its own.
        others = {each.path for each in translations}
        for each in translations:
            if not self._wanted or serving_languages(each.language, self._wanted):
                found = find_parallel(paths, [each], self._language)
                if rivals := others - {each.path, *map(real_path, paths)}:
                    found.files = [f for f in found.files if not any(map(f.is_relative_to, rivals))]
                yield from self._of_files(found, str(each.path), each.language)
        for path in dict.fromkeys(map(real_path, () if translations else paths)):
            yield from self._of_files(find_parallel([path], [], self._language), str(path), None)

    def _of_files(
        self, found: FoundParallel, version: str, language: str | None
    ) -> Iterator[Segment]:
        unchecked = self._report.unchecked
        unchecked += (f"{path}: {problem}" for path, problem in found.problems)
        lacking = {path for path, _ in found.untranslated}.intersection(found.files)
        unchecked += (f"{path} has no translation in {version}." for path in sorted(lacking))
        if not found.files and not found.problems:
            raise UsageError(f"{version} holds no file that compdb can read. Check the path.")
        monolingual = []
        with ParallelReader(self._language, found.translations) as reader:
            for reading in reader.read([path for path in found.files if path not in lacking]):
                if reading.error:
                    unchecked.append(f"{reading.path}: {reading.error}")
                    continue
                path = str(found.translations[reading.path][0].path if language else reading.path)
                left_out: Counter[str] = Counter()
                has_targets = bool(language)
                for number, block in enumerate(reading.blocks(), 1):
                    targets = {self._named(each.language): each.text for each in block.translations}
                    has_targets |= bool(targets)
                    if block.is_locked:
                        continue
                    if language:
                        own = serving_languages(language, filter(None, targets))
                        chosen = {language: targets[own[0]] if own else None}
                        left_out["unaligned"] += not own
                    else:
                        left_out["unnamed"] += "" in targets
                        chosen = {
                            tag: text for tag, text in targets.items() if self._is_wanted(tag)
                        }
                    for tag, target in chosen.items():
                        yield Segment(version, tag, path, block.id or number, block.text, target)
                if not has_targets:
                    monolingual.append(reading.path)
                self._report_left_out(path, left_out, reading.foreign, reading.unread)
        self._report_monolingual(monolingual, is_all=len(monolingual) == len(found.files))

    def _named(self, tag: str) -> str:
        """`--to` names the language of a file that names none."""
        return tag or (self._wanted[0] if len(self._wanted) == 1 else "")

    def _is_wanted(self, tag: str) -> bool:
        is_asked = any(serving_languages(wanted, [tag]) for wanted in self._wanted if tag)
        return bool(tag) and (is_asked or not self._wanted)

    def _report_left_out(
        self, path: str, left_out: Counter[str], foreign: dict[str, int], unread: list[str]
    ) -> None:
        if left_out["unnamed"]:
            self._report.unchecked.append(
                f"{path} does not name its target language. Give --to LANGUAGE."
            )
        if count := left_out["unaligned"]:
            self._report.notes.append(
                f"{path}: {count:,} of the source's segments could not be aligned."
            )
        for name, count in foreign.items():
            self._report.notes.append(f"{path}: passed over {count:,} with a source in {name}.")
        self._report.notes += (f"{path}: {note}" for note in unread if UNNAMED_LANGUAGE not in note)

    def _report_monolingual(self, paths: list[Path], *, is_all: bool) -> None:
        """A folder of bilingual files may also hold a read-me."""
        if paths and is_all:
            example = f"compdb check {quoted(paths[0])} --translation de=PATH"
            self._report.unchecked.append(
                f"{paths[0]} holds no translation. "
                f"Name the source and its translation, as in `{example}`."
            )
        elif paths:
            self._report.notes.append(
                f"Passed over {len(paths):,} without translations, such as {paths[0]}."
            )
