"""Notices and reports what a check leaves out of its files, so that nothing passes unread."""

from itertools import islice
from pathlib import Path

from compdb.check.findings import CheckReport
from compdb.notices import quoted
from compdb.text.aligning import FoundParallel, ParallelReading, Translation
from compdb.text.languages import profile
from compdb.text.languages.tags import base_language
from compdb.text.reading import files
from compdb.text.reading.cleaning.which_language import is_testable, likelier_language
from compdb.text.reading.formats import TEXT, format_of
from compdb.text.reading.formats.bilingual import UNNAMED_LANGUAGE

_BLOCKS_THAT_SHOW_A_LANGUAGE = 100


def has_translations(reading: ParallelReading) -> bool:
    """A template, such as a POT file, has neither a target language nor any target's text."""
    return any(
        target.language or target.text
        for block in reading.blocks()
        for target in block.translations
    )


def is_swapped(reading: ParallelReading, language: str) -> bool:
    """Whether the targets are in the corpus's language and the sources are not.

    Such a file would pass, since hardly a term is found in its sources.
    """
    pairs = [
        (block.text, target)
        for block in islice(reading.blocks(), _BLOCKS_THAT_SHOW_A_LANGUAGE)
        for target in block.translations[:1]
        if target.language and target.text not in ("", block.text)
    ]
    if not pairs or not is_testable(language):
        return False
    others = {base_language(target.language) for _, target in pairs}
    sources = " ".join(source for source, _ in pairs)
    targets = " ".join(target.text for _, target in pairs)
    return (
        likelier_language(targets, language, others) == language
        and likelier_language(sources, language, others) != language
    )


class Omissions:
    """What is `unchecked` keeps the files from passing; a note does not."""

    def __init__(self, report: CheckReport) -> None:
        self._report = report

    def of_file(self, path: Path, reason: str) -> None:
        self._report.unchecked.append(f"{path}: {reason}")

    def of_search(self, found: FoundParallel) -> None:
        for path, problem in found.problems:
            self.of_file(path, problem)
        if passed_over := (+found.passed_over).most_common():
            kinds = ", ".join(f"{number:,} {kind}" for kind, number in passed_over)
            self._report.notes.append(f"Passed over these files: {kinds}.")

    def of_pairing(self, found: FoundParallel, translation: Translation, *, is_whole: bool) -> None:
        """Unless the sources are whole folders, the user has chosen to check only some files."""
        self._report.unchecked += (
            f"{path} has no translation in {translation.path}."
            for path in found.files
            if path not in found.translations
        )
        if is_whole:
            self._report.unchecked += (f"{path} has no source." for path in found.without_source)

    def of_swapped(self, path: Path, language: str) -> None:
        self.of_file(
            path,
            f"its translations seem to be in {profile(language).name}, and its sources not. "
            "Swap the two, or correct the languages that the file names",
        )

    def of_reading(self, reading: ParallelReading) -> None:
        for part in reading.unread:
            if UNNAMED_LANGUAGE not in part:
                self.of_file(reading.path, part)
        self._report.notes += (
            f"{reading.path}: passed over {count:,} of its segments, whose source is in {name}."
            for name, count in reading.foreign.items()
        )

    def of_alignment(self, path: Path, unaligned: int, total: int) -> None:
        """Each term of an unaligned segment is a finding besides."""
        message = f"{path}: {unaligned:,} of the source's {total:,} segments could not be aligned."
        if 2 * unaligned > total:
            self._report.unchecked.append(f"{message} Check that it translates that source.")
        elif unaligned:
            self._report.notes.append(message)

    def of_monolingual(self, paths: list[Path], *, is_all: bool) -> None:
        """A folder of bilingual files may also hold a read-me."""
        others = []
        for path in paths:
            if not (format_of(path) or TEXT).is_bilingual:
                others.append(path)
            elif not files.size_of(path):
                self.of_file(path, "it is empty. Ask for the file again")
            elif is_all:
                self.of_file(
                    path, "it holds no translated segment. Check that it is the right file"
                )
            else:
                others.append(path)
        if others and is_all:
            self._report.unchecked.append(
                f"{others[0]} holds no translation. Name the source and its translation, "
                f"as in `compdb check {quoted(others[0])} --translation de=PATH`."
            )
        elif others:
            self._report.notes.append(
                f"Passed over {len(others):,} without translations, such as {others[0]}."
            )

    def suggest_translation(self, roots: list[Path]) -> None:
        """Two paths that give no segment are likely a source and its translation."""
        if len(roots) == 2 and not self._report.inputs:
            source, target = roots
            self._report.notes.append(
                "If one translates the other, run "
                f"`compdb check {quoted(source)} --translation {quoted(f'LANGUAGE={target}')}`."
            )
