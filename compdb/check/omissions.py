"""Accounts for what a check leaves out of its files, so that nothing passes unread."""

from collections import Counter, defaultdict
from collections.abc import Collection
from enum import Enum
from pathlib import Path

from compdb.check.findings import CheckReport
from compdb.check.mislabelled import is_rather_in, may_be_in
from compdb.notices import counted, first_and_more, quoted
from compdb.text.aligning import FoundParallel, ParallelReading, Translation
from compdb.text.aligning.mirroring import OTHER_LANGUAGE
from compdb.text.reading.cleaning.foreign import USE_ANOTHER_CORPUS
from compdb.text.reading.cleaning.which_language import language_name
from compdb.text.reading.formats.bilingual import UNNAMED_LANGUAGE
from compdb.text.reading.inclusions import left_out
from compdb.text.reading.unread import is_about_embedded_object

_SAMPLE_SEGMENTS = 200
_MOST_NAMED = 8  # files, for one reason
# Files in a folder that may well be translations, though they name no languages.
_MAY_BE_TRANSLATED = (".csv", ".tsv", OTHER_LANGUAGE)


class Reason(Enum):
    """Why a segment is passed over, in the words of the report."""

    LOCKED = "locked"
    OBSOLETE = "obsolete"
    NO_WORDS = "without words"
    UNUSED_FORM = "in a plural form that the language lacks"
    NOT_ASKED_FOR = "in a language that was not asked for"
    FOREIGN_SOURCE = "with a source in another language"
    ORIGINAL = "in files without translations"
    ONLY_IN_TRANSLATION = "only in the translation"
    # These two are reported by their findings or their readers.
    UNALIGNED = "not aligned"
    UNREAD = "unreadable"
    # The rest keep the files from passing.
    NO_SOURCE = "without a source"
    NO_TRANSLATION = "without a translation"
    NO_LANGUAGE = "without a target language"
    OWN_LANGUAGE = "labelled as the source's language"
    OTHER_REGION = "in another region or script"
    MISLABELLED = "perhaps not in the language named"
    UNPAIRED = "in a file that holds translated text but does not pair it"
    SWAPPED = "with source and target swapped"


_CURES = {
    Reason.NO_SOURCE: "Add the source, or correct the languages that the file names",
    Reason.NO_TRANSLATION: "Have it translated, or take it out of the job",
    Reason.NO_LANGUAGE: "Give --to LANGUAGE",
    Reason.OWN_LANGUAGE: "Correct the target language that the file names",
    Reason.OTHER_REGION: "Correct the language that the file names, or leave the file out. "
    "To check that region too, add it to --to",
    Reason.MISLABELLED: "Correct the language that the file names, or leave the file out",
    Reason.UNPAIRED: "Correct the language that the file names, save it as XLIFF, or leave it out. "
    "If it translates another file, give it with --translation",
    Reason.SWAPPED: "Swap the two, or correct the languages that the file names",
}


class Omissions:
    """Fills in the report. What is `unchecked` keeps the files from passing; a note does not."""

    def __init__(self, report: CheckReport, source_language: str) -> None:
        self._report, self._source_language = report, source_language
        self._foreign: dict[str, list[Path]] = defaultdict(list)  # by their language
        self._included: dict[Path, set[Path | None]] = defaultdict(set)
        self._counts: Counter[tuple[Path, Reason, str]] = Counter()
        self._first: dict[tuple[Path, Reason, str], str | int | None] = {}
        self._samples: dict[tuple[Path, Reason, str], list[str]] = defaultdict(list)

    def of_segment(
        self, path: Path, id_: str | int | None, reason: Reason, tag: str = "", text: str = ""
    ) -> None:
        """Give the text where the reason holds only if that is really in the tag's language."""
        key = path, reason, tag
        self._counts[key] += 1
        self._first.setdefault(key, id_)
        if text and len(self._samples[key]) < _SAMPLE_SEGMENTS:
            self._samples[key].append(text)

    def close(self, checked_languages: Collection[str], roots: set[Path]) -> None:
        for path, included in self._included.items():
            if note := left_out(included, self._report.inputs, is_alone=path in roots):
                self.of_file(path, note)
        for code, paths in self._foreign.items():
            self._of_foreign_files(paths, code)
        for key, count in self._counts.items():
            path, reason, tag = key
            texts = self._samples[key]
            if reason is Reason.ORIGINAL and (
                may_be_in(texts, tag, checked_languages)
                # A document may have source and translation side by side, as in a review table.
                or any(is_rather_in(text, tag, checked_languages, tag) for text in texts)
            ):
                reason = Reason.UNPAIRED
            elif may_be_in(texts, tag, checked_languages):
                reason = Reason.MISLABELLED
            self._report.passed_over[reason.value] += count
            if cure := _CURES.get(reason):
                which = f"{count:,} segments are" if count > 1 else "1 segment is"
                first = f"{'first at' if count > 1 else 'at'} {self._first[key]}"
                named = f" ({tag})" if tag and reason is not Reason.UNPAIRED else ""
                self.of_file(path, f"{which} {reason.value}{named}, {first}. {cure}")

    def of_file(self, path: Path, reason: str) -> None:
        self._report.unchecked.append(f"{path}: {reason}")

    def of_unusable(self, path: Path, error: str) -> None:
        """A reader's advice on a file in another language suits an ingest, but not a check."""
        cause, _, code = error.partition(USE_ANOTHER_CORPUS)
        if code and cause.startswith("it "):  # and not "its translation"
            self._foreign[code].append(path)
        else:
            self.of_file(path, error)

    def _of_foreign_files(self, paths: list[Path], code: str) -> None:
        which = f"{first_and_more(paths)} {'have' if paths[1:] else 'has'}"
        given = quoted(f"{code}={'FOLDER' if paths[1:] else paths[0]}")
        self._report.unchecked.append(
            f"{which} text in {language_name(code)}, but no source in "
            f"{language_name(self._source_language)} to check it against. "
            f"Name the source too, as in `compdb check SOURCE --translation {given}`. "
            f"If {language_name(code)} is the source language, add --from {code}."
        )

    def of_search(self, found: FoundParallel) -> None:
        for path, problem in found.problems:
            self.of_file(path, problem)
        if passed_over := (+found.passed_over).most_common():
            kinds = ", ".join(f"{number:,} {kind}" for kind, number in passed_over)
            self._report.notes.append(f"Passed over these files: {kinds}.")

    def of_unrecognised(self, found: FoundParallel, folder: Path) -> None:
        for kind in _MAY_BE_TRANSLATED:
            if count := found.passed_over[kind]:
                self.of_file(
                    folder,
                    f"{count:,} of its files ({kind}) may hold translations, but name no source "
                    "and target. Check them one by one, or take them out of the folder",
                )

    def of_pairing(self, found: FoundParallel, translation: Translation, *, is_whole: bool) -> None:
        """Unless the sources are whole folders, the user has chosen to check only some files."""
        untranslated = [path for path in found.files if path not in found.translations]
        self._of_lacking(untranslated, f"no translation in {translation.path}")
        if is_whole:
            self._of_lacking(found.without_source, "no source")

    def _of_lacking(self, paths: list[Path], what: str) -> None:
        self._report.unchecked += (f"{path} has {what}." for path in paths[:_MOST_NAMED])
        if rest := len(paths[_MOST_NAMED:]):
            self._report.unchecked.append(f"{counted(rest, 'more file')} with {what}.")

    def of_reading(self, reading: ParallelReading) -> None:
        self._included[reading.path] |= reading.included
        for part in reading.unread:
            if is_about_embedded_object(part):
                self._report.notes.append(f"{reading.path}: {part}.")
            elif UNNAMED_LANGUAGE not in part:
                self.of_file(reading.path, part)
        if reading.without_source:
            self._report.passed_over[Reason.ONLY_IN_TRANSLATION.value] += reading.without_source

    def of_alignment(self, path: Path, unaligned: int, total: int) -> None:
        """Each term of an unaligned segment is a finding besides."""
        message = f"{path}: {unaligned:,} of the source's {total:,} segments could not be aligned."
        if 2 * unaligned > total:
            self._report.unchecked.append(f"{message} Check that it translates that source.")
        elif unaligned:
            self._report.notes.append(message)

    def of_originals(self, paths: list[Path], *, is_all: bool) -> None:
        """A folder of bilingual files may also hold a read-me or a template."""
        if paths and is_all:
            self._report.unchecked.append(
                f"{paths[0]} does not hold both a source and its translation. Name the two, "
                "as in `compdb check SOURCE --translation de=TRANSLATION`."
            )
        elif paths:
            self._report.notes.append(
                f"Passed over {len(paths):,} without translations, such as {paths[0]}."
            )

    def suggest_translation(self, roots: list[Path]) -> None:
        """Two paths that give no segment are likely a source and its translation."""
        if len(roots) == 2 and not self._report.inputs:
            source, target = roots
            self._report.notes.append(
                "If one translates the other, run "
                f"`compdb check {quoted(source)} --translation {quoted(f'LANGUAGE={target}')}`."
            )
