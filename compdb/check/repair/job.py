"""Checks a file, asks about each segment with errors, and keeps the answers that pass a check."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import polib

from compdb.check.findings import CheckReport
from compdb.check.repair import answers
from compdb.check.repair.drafts import DraftFile, LinesFile, Slot
from compdb.check.repair.po import PoFile
from compdb.check.repair.xliff import XliffFile
from compdb.database.connection import Store
from compdb.dictionary.files.writers.destination import check_destination, replacing
from compdb.dictionary.glossary.findings import Finding
from compdb.dictionary.glossary.glossary import Glossary
from compdb.engines.asking import EngineReport, Progress, ask
from compdb.engines.registry import Engine
from compdb.errors import ReadError, UsageError
from compdb.text.reading.formats import TEXT, format_of
from compdb.text.reading.limits import MAX_MARKUP_BYTES, check_size

Errors = dict[Slot, list[Finding]]


class RepairedSegment(NamedTuple):
    """A segment that had errors."""

    segment: str | int
    source: str
    before: str
    after: str | None  # None if it was left as it was
    reason: str | None  # why it was left
    findings: list[dict[str, object]]  # rows of `check --json`


@dataclass
class RepairReport:
    """What `repair` did. In a dry run, only `engine` and `unchecked` are filled in."""

    path: str
    engine: list[EngineReport] = field(default_factory=list)  # one for each target language
    mended: list[RepairedSegment] = field(default_factory=list)
    left: list[RepairedSegment] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)  # why the check is not complete


@dataclass(frozen=True)
class Repair:
    """The repair of one translated file."""

    store: Store
    engine: Engine
    draft: Path
    is_bilingual: bool
    check: Callable[[Path], CheckReport]  # of the draft, or of another version of it
    glossary: Callable[[str], Glossary]  # by target language

    def run(
        self, output: Path, *, force: bool, dry_run: bool, progress: Progress | None
    ) -> RepairReport:
        self._require_known_format()
        checked = self.check(self.draft)
        if output.exists() and any(p.exists() and output.samefile(p) for p in checked.inputs):
            raise UsageError(f"{output} is an input, which repair never overwrites. Name another.")
        check_destination(output, force=force)
        if not checked.rates:
            raise ReadError("\n".join(checked.unchecked))
        report = RepairReport(str(output), unchecked=checked.unchecked)
        file = self._open(checked.rates[0].language)
        errors = _errors_by_slot(checked, file.slots, {})
        reasons = {slot: why for slot in errors if (why := _reason_not_to_ask(slot, errors[slot]))}
        asked = {slot: own for slot, own in errors.items() if slot not in reasons}
        answered = self._answers(asked, report, dry_run, progress)
        if dry_run:
            return report
        for slot, answer in answered.items():
            if why := _objection(answer, slot, errors[slot], file):
                reasons[slot] = why
        mended = {slot: text for slot, text in answered.items() if text and slot not in reasons}
        for slot in self._still_wrong(file, mended):
            del mended[slot]
            reasons[slot] = "the answer did not pass the check"
        notes = {
            slot: [f"Mended: {answers.describe(e)}" for e in own]
            if slot in mended
            else list(map(answers.describe, own))
            for slot, own in errors.items()
        }
        with replacing(output, force=force) as written:
            written.write(file.written(mended, notes))
        for slot, own in errors.items():
            records = [each.as_record() for each in own]
            outcome = slot.target or own[0].target, mended.get(slot), reasons.get(slot), records
            segment = RepairedSegment(own[0].segment, own[0].source, *outcome)
            (report.mended if slot in mended else report.left).append(segment)
        return report

    def _require_known_format(self) -> None:
        module = (format_of(self.draft) or TEXT).module
        if self.draft.is_dir() or module not in (
            (".xliff", ".po") if self.is_bilingual else (TEXT.module,)
        ):
            raise UsageError(
                f"Cannot repair {self.draft}. Name one XLIFF or PO file; or a text with a segment "
                "on each line, and its translation with --translation LANGUAGE=PATH."
            )

    def _open(self, language: str) -> DraftFile:
        try:
            check_size(self.draft.stat().st_size, MAX_MARKUP_BYTES)
            data = self.draft.read_bytes()
            if not self.is_bilingual:
                return LinesFile(data, language)
            if (format_of(self.draft) or TEXT).module == ".po":
                return PoFile(data, language, polib.detect_encoding(str(self.draft)))
            return XliffFile(data, language)
        except (ReadError, UnicodeError, LookupError) as error:
            raise ReadError(f"Cannot repair {self.draft}: {error}.") from None

    def _answers(
        self, errors: Errors, report: RepairReport, dry_run: bool, progress: Progress | None
    ) -> dict[Slot, str | None]:
        """Each with the white space that its target has around it."""
        answered: dict[Slot, str | None] = {}
        for language in dict.fromkeys(own[0].language for own in errors.values()):
            glossary = self.glossary(language)
            slots = [slot for slot, own in errors.items() if own[0].language == language]
            questions = [answers.question_on(s.target, errors[s], glossary) for s in slots]
            task = answers.repair_task(glossary)
            texts, sent = ask(
                self.store, self.engine, task, questions, dry_run=dry_run, progress=progress
            )
            report.engine.append(sent)
            for slot, text in zip(slots, texts, strict=True):
                answered[slot] = text and slot.target.replace(slot.target.strip(), text)
        return answered

    def _still_wrong(self, file: DraftFile, mended: Mapping[Slot, str]) -> set[Slot]:
        """The same check reads the new file, so whatever passes here passes for the user."""
        if not mended:
            return set()
        with TemporaryDirectory() as folder:
            trial = Path(folder, self.draft.name)
            trial.write_bytes(file.written(mended, {}))
            checked = self.check(trial)
            if not checked.rates:
                return set(mended)
            unaligned = {str(f.segment) for f in checked.findings() if f.kind == "unaligned"}
            wrong = _errors_by_slot(checked, file.slots, mended)
        return {slot for slot in mended if slot in wrong or slot.id in unaligned}


def _errors_by_slot(
    report: CheckReport, slots: Sequence[Slot], changed: Mapping[Slot, str]
) -> Errors:
    """In the file's order. Of slots with one id, as plural forms are, the most alike is meant."""
    by_id = defaultdict(list)
    for slot in slots:
        by_id[slot.id].append(slot)
    found: Errors = defaultdict(list)
    for error in (each for each in report.findings() if each.severity == "error"):
        meant = by_id[str(error.segment)] or by_id[""]
        if len(meant) > 1:
            likeness = [_likeness(error, slot, changed.get(slot, slot.target)) for slot in meant]
            best = max(likeness)
            meant = [slot for slot, own in zip(meant, likeness, strict=True) if own == best]
        if not meant:
            raise ReadError(
                f"Cannot repair {error.path}: segment {error.segment} was not found in it. "
                "Save it as XLIFF, and repair that."
            )
        for slot in meant:
            found[slot].append(error)
    return {slot: found[slot] for slot in slots if slot in found}


def _likeness(error: Finding, slot: Slot, target: str) -> tuple[float, float]:
    pairs = (error.target, target), (error.source, slot.source)
    of_targets, of_sources = (SequenceMatcher(None, *pair).quick_ratio() for pair in pairs)
    return of_targets, of_sources


def _reason_not_to_ask(slot: Slot, errors: list[Finding]) -> str | None:
    if not all(error.term for error in errors):
        return "it is not translated"
    if not slot.target.strip():
        return "its markup cannot be written back"
    if max(len(slot.target), len(errors[0].source)) > answers.MAX_SEGMENT_CHARACTERS:
        return "it is too long"
    return None


def _objection(
    answer: str | None, slot: Slot, errors: list[Finding], file: DraftFile
) -> str | None:
    if not answer:
        return "the engine gave no usable answer"
    if not file.can_hold(answer):
        return f"the file's encoding, {file.encoding}, cannot hold the answer"
    return answers.objection_to(answer, slot.target, errors)
