"""What an ingest says: a line for each thing to attend to, however many files it is about."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from compdb.cli.output import counted

if TYPE_CHECKING:
    from compdb.ingest.reports import IngestReport, Outcome

_MOST_ALIKE = 3  # files that are named for one and the same reason
_MOST_NOTES = 8
_MOST_ERRORS = 20


def remarks(report: "IngestReport", *, verbose: bool = False) -> Iterator[str]:
    """What matters most comes last, where it is seen."""
    if report.passed_over:
        kinds = ", ".join(f"{number:,} {kind}" for kind, number in report.passed_over.most_common())
        yield f"Passed over: {kinds}."
    groups = [[outcome] for outcome in report.outcomes] if verbose else [report.outcomes]
    for group in groups:
        yield from _left_out(group)
    stored = [outcome for outcome in report.outcomes if outcome.action != "failed"]
    yield from _notes(stored, "", None if verbose else _MOST_NOTES)
    yield from report.notes
    yield from _notes(report.failed, "Error: ", None if verbose else _MOST_ERRORS)


def _left_out(outcomes: "list[Outcome]") -> Iterator[str]:
    if skipping := [outcome for outcome in outcomes if outcome.skipped]:
        blocks = _by_language((outcome.skipped for outcome in skipping), "block")
        yield f"{_some(skipping)}: skipped {blocks}."
    if unaligned := [outcome for outcome in outcomes if outcome.unaligned]:
        blocks = _by_language((outcome.unaligned for outcome in unaligned), "block")
        yield f"{_some(unaligned)}: found no sure translation for {blocks}."


def _notes(outcomes: "list[Outcome]", prefix: str, most: int | None) -> Iterator[str]:
    by_note = defaultdict(list)
    for outcome in outcomes:
        for note in outcome.notes:
            by_note[note].append(outcome)
    lines = []
    for note, alike in by_note.items():
        groups = [alike] if most and len(alike) > _MOST_ALIKE else [[each] for each in alike]
        lines += [f"{prefix}{_some(group)}: {note}" for group in groups]
    yield from lines[:most]
    if most and len(lines) > most:
        yield f"{prefix}... and {len(lines) - most:,} more, which ingest --verbose would list."


def _some(outcomes: "list[Outcome]") -> str:
    others = len(outcomes) - 1
    return outcomes[0].path + (f" and {counted(others, 'other file')}" if others else "")


def _by_language(counts: Iterable[Mapping[str, int]], noun: str) -> str:
    total = Counter[str]()
    for each in counts:
        total.update(each)
    return ", ".join(f"{counted(n, noun)} in {language}" for language, n in total.most_common())


def summary(report: "IngestReport") -> str:
    from compdb.ingest.reports import count_actions

    if not report.outcomes:
        return "No documents found."
    documents = f"Documents: {count_actions(report.outcomes)}."
    if report.dry_run:
        return f"Dry run, nothing changed. {documents}"
    sentences = [documents]
    if pairs := _by_language((outcome.pairs for outcome in report.outcomes), "pair"):
        sentences.append(f"They hold {pairs}.")
    if report.growth:
        change = "grew" if report.growth > 0 else "shrank"
        words = counted(abs(report.growth), "word")
        sentences.append(f"The corpus {change} by {words} in {report.seconds:.1f} s.")
    if report.leaving or any(outcome.action == "replaced" for outcome in report.outcomes):
        sentences.append(f"To take this back: `compdb revert {report.operation}`")
    return " ".join(sentences)
